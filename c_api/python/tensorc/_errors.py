"""The exceptions that stand for the error codes of the C ABI."""

from __future__ import annotations

import enum


class ErrorCode(enum.IntEnum):
    """The kind of a failure, numbered as in runtime.h."""

    PROGRAM = 1
    SCHEDULE = 2
    ARGUMENT = 3
    BOUNDS = 4
    OUT_OF_MEMORY = 5
    IO = 6
    NOT_FOUND = 7
    UNSUPPORTED = 8
    NO_DEVICE = 9
    DEVICE = 10
    INTERNAL = 11
    INVALID_MODULE = 12
    ASSERTION = 13
    HOST = 14
    CANCELLED = 15


class Error(Exception):
    """Any failure of tensorc. `str(error)` is the whole message, and `code` its kind."""

    __module__ = "tensorc"

    def __init__(self, message: str, code: ErrorCode = ErrorCode.ARGUMENT) -> None:
        super().__init__(message)
        self.code = code


class ScheduleError(Error):
    """A schedule primitive refused, and left the schedule as it was."""

    __module__ = "tensorc"

    def __init__(self, message: str, code: ErrorCode = ErrorCode.SCHEDULE) -> None:
        super().__init__(message, code)


def from_c(code: int, message: bytes) -> Error:
    """The exception for a `tc_error`."""
    kind = ScheduleError if code == ErrorCode.SCHEDULE else Error
    return kind(message.decode(errors="replace"), ErrorCode(code))
