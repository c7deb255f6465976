"""A tensor compiler: plain loops in, fast native code out.

module = tensorc.build(script_text)
module["main"](a, b, out)
"""

from . import script, te
from ._build import build
from ._errors import Error, ErrorCode, ScheduleError
from ._ir_builder import IRBuilder
from ._program import Program, parse
from ._runtime import (
    Function,
    Module,
    Queue,
    StageRule,
    StageTime,
    devices,
    get_global_func,
    get_num_threads,
    load,
    register_global_func,
    remove_global_func,
    set_num_threads,
)
from ._schedule import Schedule
from ._tensor import Tensor, array, from_dlpack, zeros
from ._tune import TuneProgress, tune

__version__ = "0.1.0"

__all__ = [
    "Error",
    "ErrorCode",
    "Function",
    "IRBuilder",
    "Module",
    "Program",
    "Queue",
    "Schedule",
    "ScheduleError",
    "StageRule",
    "StageTime",
    "Tensor",
    "TuneProgress",
    "array",
    "build",
    "devices",
    "from_dlpack",
    "get_global_func",
    "get_num_threads",
    "load",
    "parse",
    "register_global_func",
    "remove_global_func",
    "script",
    "set_num_threads",
    "te",
    "tune",
    "zeros",
]
