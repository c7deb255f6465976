"""Scheduling by hand."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import _native
from ._program import Program, ProgramLike, as_program
from ._schedule_args import BlockRV, LoopRV, to_arg, to_code
from ._tensor import from_dlpack

Block = BlockRV | str
BufferChoice = tuple[str, int] | str
Factors = Sequence[int | None]
IndexMap = Callable[..., Any] | str


class Trace(str):
    """The text of a trace file."""

    __slots__ = ()

    def apply_to_schedule(self, sch: Schedule, target: str = "cpu") -> None:
        """Replays the steps."""
        sch.replay(self, target)

    def show(self) -> None:
        """Prints the steps."""
        print(self)


@dataclasses.dataclass(frozen=True)
class Description:
    """A loop or a block. A loop's extent is a number, or script text if it is symbolic."""

    name: str
    extent: int | str | None


class Schedule:
    """A program and the steps applied to it. docs/schedules.md shows each primitive.

    A step that cannot be proven to keep the results raises `ScheduleError` and changes nothing.
    """

    def __init__(self, mod: ProgramLike, *, constants: Mapping[str, Any] | None = None) -> None:
        """`constants` are as for `build`, which then uses them; `precompute` needs them."""
        self._constants = {name: from_dlpack(value) for name, value in (constants or {}).items()}
        self._handle = _native.Schedule(as_program(mod)._handle, list(self._constants.items()))

    def _apply(self, primitive: str, *args: object) -> list[int]:
        return self._handle.apply(primitive, [to_arg(arg) for arg in args])

    def _loops(self, primitive: str, *args: object) -> list[LoopRV]:
        return [LoopRV(number) for number in self._apply(primitive, *args)]

    def _blocks(self, primitive: str, *args: object) -> list[BlockRV]:
        return [BlockRV(number) for number in self._apply(primitive, *args)]

    @property
    def mod(self) -> Program:
        """The program as it stands."""
        return Program(self._handle.program())

    @property
    def trace(self) -> Trace:
        """The steps so far."""
        return Trace(self._handle.trace())

    def show(self) -> None:
        """Prints the program and the steps."""
        self.mod.show()
        self.trace.show()

    def copy(self) -> Schedule:
        """An independent schedule in the same state, which takes the same handles."""
        other = Schedule.__new__(Schedule)
        other._constants, other._handle = self._constants, self._handle.copy()
        return other

    __copy__ = copy

    def replay(self, trace: str, target: str = "cpu") -> None:
        """Applies the steps that a trace file has for `target`."""
        self._handle.replay(trace, target)

    def work_on(self, func_name: str) -> None:
        """Chooses the function that names of blocks refer to."""
        self._handle.work_on(func_name)

    def get(self, rand_var_or_sref: LoopRV | BlockRV) -> Description:
        """What a handle stands for."""
        name = self._handle.name(rand_var_or_sref._number)
        if isinstance(rand_var_or_sref, BlockRV):
            return Description(name, None)
        extent = self._handle.extent(rand_var_or_sref._number)
        return Description(name, int(extent) if extent.lstrip("-").isdecimal() else extent)

    def get_block(self, name: str, func_name: str | None = None) -> BlockRV:
        """The block of that name. "root" is the function's body."""
        return self._blocks("get_block", name, func_name)[0]

    get_sblock = get_block

    def get_loops(self, block: Block) -> list[LoopRV]:
        """The loops around the block, outermost first."""
        return self._loops("get_loops", block)

    def get_child_blocks(self, block_or_loop: Block | LoopRV) -> list[BlockRV]:
        """The outermost blocks within."""
        return self._blocks("get_child_blocks", block_or_loop)

    def get_child_loops(self, block_or_loop: Block | LoopRV) -> list[LoopRV]:
        """The outermost loops within, which reaches loops that hold no block."""
        return self._loops("get_child_loops", block_or_loop)

    def get_producers(self, block: Block) -> list[BlockRV]:
        """The earlier blocks that write what this one uses."""
        return self._blocks("get_producers", block)

    def get_consumers(self, block: Block) -> list[BlockRV]:
        """The later blocks that use what this one writes."""
        return self._blocks("get_consumers", block)

    def get_output_blocks(self, scope_block: Block) -> list[BlockRV]:
        """The blocks within whose results outlive `scope_block`."""
        return self._blocks("get_output_blocks", scope_block)

    def split(
        self,
        loop: LoopRV,
        factors: Factors,
        preserve_unit_iters: bool = True,
        disable_predication: bool = False,
    ) -> list[LoopRV]:
        """Makes nested loops of these extents, of which one may be None."""
        return self._loops("split", loop, factors, preserve_unit_iters, disable_predication)

    def fuse(self, *loops: LoopRV, preserve_unit_iters: bool = True) -> LoopRV:
        """Makes one loop of directly nested ones."""
        return self._loops("fuse", loops, preserve_unit_iters)[0]

    def reorder(self, *ordered_loops: LoopRV) -> None:
        """Puts loops of one nest in this order, outermost first."""
        self._apply("reorder", ordered_loops)

    def merge(self, *loops: LoopRV) -> LoopRV:
        """Runs the bodies of loops with equal bounds in one loop."""
        return self._loops("merge", loops)[0]

    def loop_partition(
        self, loop: LoopRV, factors: Factors, preserve_unit_iters: bool = True
    ) -> list[LoopRV]:
        """Cuts a loop into consecutive ones of these extents, and one for what is left."""
        return self._loops("loop_partition", loop, factors, preserve_unit_iters)

    def add_unit_loop(self, block_or_loop: Block | LoopRV) -> LoopRV:
        """Puts a loop of one iteration around it."""
        return self._loops("add_unit_loop", block_or_loop)[0]

    def specialize(
        self, block_or_loop: Block | LoopRV, condition: str, last: Block | None = None
    ) -> list[BlockRV]:
        """Keeps it for where `condition` holds, and gives the blocks of a copy for where not."""
        return self._blocks("specialize", block_or_loop, condition, last)

    def parallel(self, loop: LoopRV) -> None:
        """Spreads the iterations over threads."""
        self._apply("parallel", loop)

    def vectorize(self, loop: LoopRV) -> None:
        """Runs the iterations in the lanes of vectors."""
        self._apply("vectorize", loop)

    def unroll(self, loop: LoopRV) -> None:
        """Writes out each iteration."""
        self._apply("unroll", loop)

    def bind(self, loop: LoopRV, thread_axis: str) -> None:
        """Spreads the iterations over an axis of a GPU, such as "threadIdx.x"."""
        self._apply("bind", loop, thread_axis)

    def annotate(
        self, block_or_loop: Block | LoopRV, ann_key: str, ann_val: str | int | float
    ) -> None:
        """Attaches a hint."""
        self._apply("annotate", block_or_loop, ann_key, ann_val)

    def unannotate(self, block_or_loop: Block | LoopRV, ann_key: str) -> None:
        """Removes a hint."""
        self._apply("unannotate", block_or_loop, ann_key)

    def compute_at(
        self, block: Block, loop: LoopRV, preserve_unit_loops: bool = False, index: int = -1
    ) -> None:
        """Computes in each iteration of a consumer's loop the part that it reads."""
        self._apply("compute_at", block, loop, preserve_unit_loops, index)

    def reverse_compute_at(
        self, block: Block, loop: LoopRV, preserve_unit_loops: bool = False, index: int = -1
    ) -> None:
        """Runs in each iteration of a producer's loop the part whose inputs are ready."""
        self._apply("reverse_compute_at", block, loop, preserve_unit_loops, index)

    def compute_inline(self, block: Block) -> None:
        """Computes the block's value wherever it is read."""
        self._apply("compute_inline", block)

    def reverse_compute_inline(self, block: Block) -> None:
        """Has the block's producer store what the block would."""
        self._apply("reverse_compute_inline", block)

    def cache_read(
        self,
        block: Block,
        read_buffer_index: int | str,
        storage_scope: str,
        consumer_blocks: Sequence[Block] | None = None,
        dtype: str = "",
    ) -> BlockRV:
        """Reads an input through a temporary. Gives the block that fills it."""
        arguments = block, read_buffer_index, storage_scope, consumer_blocks, dtype
        return self._blocks("cache_read", *arguments)[0]

    def cache_write(
        self,
        block: Block,
        write_buffer_index: int | str,
        storage_scope: str,
        consumer_blocks: Sequence[Block] | None = None,
    ) -> BlockRV:
        """Writes an output through a temporary. Gives the block that copies it back."""
        return self._blocks(
            "cache_write", block, write_buffer_index, storage_scope, consumer_blocks
        )[0]

    def cache_inplace(
        self, block: Block, read_buffer_index: int | str, storage_scope: str
    ) -> list[BlockRV]:
        """Updates a buffer through a temporary. Gives the blocks that copy it in and back."""
        return self._blocks("cache_inplace", block, read_buffer_index, storage_scope)

    def reindex(self, block: Block, buffer: BufferChoice) -> BlockRV:
        """Goes through a temporary that the block's axes index directly."""
        return self._blocks("reindex", block, buffer)[0]

    def pack(
        self,
        block: Block,
        read_buffer_index: int | str,
        loop: LoopRV,
        occurrence: int = 0,
        dtype: str = "",
    ) -> BlockRV:
        """Copies an operand, before `loop`, into the order in which the block reads it."""
        return self._blocks("pack", block, read_buffer_index, loop, occurrence, dtype)[0]

    def precompute(self, block: Block) -> None:
        """Evaluates a stage that reads only constants when compiling."""
        self._apply("precompute", block)

    def set_scope(self, block: Block, buffer_index: int | str, storage_scope: str) -> None:
        """Puts the block's temporary in "global", "shared" or "local" memory."""
        self._apply("set_scope", block, buffer_index, storage_scope)

    def storage_align(
        self, block: Block, buffer_index: int | str, axis: int, factor: int, offset: int
    ) -> None:
        """Pads the stride of a temporary's axis until `stride % factor == offset`."""
        self._apply("storage_align", block, buffer_index, axis, factor, offset)

    def rolling_buffer(self, block: Block, write_buffer_index: int) -> None:
        """Keeps what overlapping tiles share, in place of computing it again."""
        self._apply("rolling_buffer", block, write_buffer_index)

    def double_buffer(self, block: Block) -> None:
        """Has the block fill one half of its temporary while the other is read."""
        self._apply("double_buffer", block)

    def prefetch(
        self,
        block: Block,
        buffer: BufferChoice | int,
        loop: LoopRV,
        offset: int = 1,
        from_loop: LoopRV | None = None,
    ) -> None:
        """Asks, in `loop`, for what the block uses `offset` iterations of `from_loop` later."""
        self._apply("prefetch", block, buffer, loop, offset, from_loop)

    def spread_prefetch(
        self, block: Block, buffer: BufferChoice | int, loop: LoopRV, offset: int, from_loop: LoopRV
    ) -> None:
        """Like `prefetch`, but asks for a little in each iteration of `loop`."""
        self._apply("spread_prefetch", block, buffer, loop, offset, from_loop)

    def read_ahead(self, block: Block, loop: LoopRV) -> None:
        """Computes what the block stores one iteration early, into a local temporary."""
        self._apply("read_ahead", block, loop)

    def decompose_reduction(self, block: Block, loop: LoopRV) -> BlockRV:
        """Moves the init into a block of its own before `loop`, and gives that."""
        return self._blocks("decompose_reduction", block, loop)[0]

    def rfactor(self, loop: LoopRV, factor_axis: int) -> BlockRV:
        """Keeps a partial result for each iteration. Gives the block that computes those."""
        return self._blocks("rfactor", loop, factor_axis)[0]

    def privatize(self, loop: LoopRV, parts: int) -> list[LoopRV]:
        """Cuts a scatter into parts with copies of their own. Gives the loops over and in them."""
        return self._loops("privatize", loop, parts)

    def widen_accumulator(self, block: Block) -> BlockRV:
        """Makes a reduction of 16-bit floats accumulate in float32. Gives the block that rounds."""
        return self._blocks("widen_accumulator", block)[0]

    def separate_offsets(self, block: Block, signs: str = "") -> BlockRV:
        """Takes zero points out of an integer sum of products. Gives the block that corrects it."""
        return self._blocks("separate_offsets", block, signs)[0]

    def cache_accumulator(
        self,
        block: Block,
        loop: LoopRV,
        partial: Sequence[LoopRV] | None = None,
        overcompute: Sequence[LoopRV] | None = None,
    ) -> list[BlockRV]:
        """Accumulates in a local tile. Gives the blocks that start it and update it."""
        return self._blocks("cache_accumulator", block, loop, partial, overcompute)

    def pad_einsum(self, block: Block, padding: Sequence[int]) -> None:
        """Pads each axis of a sum of products to a multiple."""
        self._apply("pad_einsum", block, padding)

    def decompose_padding(self, block: Block, loop: LoopRV) -> BlockRV:
        """Writes the padding in a block of its own before `loop`, and gives that."""
        return self._blocks("decompose_padding", block, loop)[0]

    def lift_blocks(
        self, expand_temporaries: bool = True, version: int | None = None
    ) -> list[BlockRV]:
        """Turns plain loop nests into blocks, where that can be proven. No version means 1."""
        return self._blocks("lift_blocks", expand_temporaries, version)

    def blockize(
        self, target: LoopRV | Sequence[BlockRV], preserve_unit_iters: bool = True
    ) -> BlockRV:
        """Makes a block of a loop and what it holds."""
        return self._blocks("blockize", target, preserve_unit_iters)[0]

    def tensorize(
        self, block_or_loop: Block | LoopRV, tensor_intrin: str, preserve_unit_iters: bool = True
    ) -> None:
        """Replaces a computation by an intrinsic that matches it."""
        self._apply("tensorize", block_or_loop, tensor_intrin, preserve_unit_iters)

    def transform_layout(
        self,
        block: Block,
        buffer: BufferChoice,
        index_map: IndexMap,
        pad_value: Any = None,
        *,
        assume_injective_transform: bool = False,
    ) -> None:
        """Stores a buffer's element `i` at `index_map(i)`, and `pad_value` in the gaps."""
        self._apply(
            "transform_layout",
            block,
            buffer,
            to_code(index_map, gives_tuple=True),
            to_code(pad_value),
            assume_injective_transform,
        )

    def transform_block_layout(self, block: Block, index_map: IndexMap) -> None:
        """Gives the block new axes, and a loop for each."""
        self._apply("transform_block_layout", block, to_code(index_map, gives_tuple=True))
