"""A way to keep a result that `functools` lacks."""

from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Generic, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
R = TypeVar("R")


class Memo(Generic[*Arguments, R]):
    """`functools.cache`, into which a result can also be put, as the table cache does."""

    def __init__(self, work: Callable[[*Arguments], R]) -> None:
        self._work = work
        self._results: dict[Hashable, R] = {}
        update_wrapper(self, work)

    def __call__(self, *arguments: *Arguments) -> R:
        if arguments not in self._results:
            self._results[arguments] = self._work(*arguments)
        return self._results[arguments]

    def offer(self, result: R, *arguments: *Arguments) -> None:
        """Take this as the result for these arguments, unless there is one already."""
        self._results.setdefault(arguments, result)

    def cache_clear(self) -> None:
        self._results.clear()
