"""A whole search: its batches, on any number of cores, and its failures, made small."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis.configuration import set_hypothesis_home_dir

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.tools.bots.runner import map_in_order
from crawl_py.tools.fuzz.abilities.campaign import AbilityFailure
from crawl_py.tools.fuzz.batches import CASES_PER_BATCH, Batch, Search
from crawl_py.tools.fuzz.report import Failure
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.shrinking import shrink
from crawl_py.tools.fuzz.tally import MOST_FAILURES, Tally


def shrunk(content: Content, failure: Failure) -> Failure:
    if isinstance(failure, AbilityFailure):
        return failure  # It was shrunk where it was found.
    return Failure(*shrink(failure.trial, failure.violation, partial(judge, content)))


class Campaign:
    """What fails is set aside and the rest go on, up to `most_failures`.

    Batches are taken in order, so the findings are the same however many are checked at once.
    """

    def __init__(
        self,
        content: Content,
        search: Search,
        most_failures: int = MOST_FAILURES,
        *,
        shrinks: bool = True,
    ) -> None:
        self.tally = Tally()
        self._content, self._search = content, search
        self._most_failures, self._shrinks = most_failures, shrinks
        self._cpu_seconds: dict[int, float] = {}  # Of each other process, so far.

    def carry_out(
        self, cases: int, jobs: int = 1, on_case: Callable[[], None] = lambda: None
    ) -> Tally:
        starts = range(0, cases, CASES_PER_BATCH)
        slices = [range(start, min(cases, start + CASES_PER_BATCH)) for start in starts]
        work = partial(_check_batch, self._content.folders, self._search, self._most_failures == 1)
        with closing(map_in_order(work, slices, jobs)) as results:  # type: ignore[type-var]
            for numbers, (tally, process, cpu_seconds) in zip(slices, results, strict=True):
                self.tally.add_counts(tally)
                if process != os.getpid():
                    self._cpu_seconds[process] = cpu_seconds
                    self.tally.workers_cpu_seconds = sum(self._cpu_seconds.values())
                for failure in tally.failures:
                    self._note(failure)
                for _ in numbers:
                    on_case()
                if self._is_over():
                    break
        return self.tally

    def _note(self, failure: Failure) -> None:
        if not (self._is_over() or self.tally.has_set_aside(failure.trial)):
            small = shrunk(self._content, failure) if self._shrinks else failure
            if small.trial not in [known.trial for known in self.tally.failures]:
                self.tally.failures.append(small)

    def _is_over(self) -> bool:
        is_spent = self.tally.set_aside >= {*self._search.spells, *self._search.abilities}
        return is_spent or len(self.tally.failures) >= self._most_failures


def _check_batch(
    folders: tuple[Path, ...], search: Search, stop_at_first: bool, numbers: range
) -> tuple[Tally, int, float]:
    """With its process and that one's CPU time, since a fork server's workers are not ours."""
    with _caches_elsewhere():
        batch = Batch(load_content(*folders), search, numbers)
        tally = batch.carry_out(stop_at_first=stop_at_first)
    return tally, os.getpid(), time.process_time()


@contextmanager
def _caches_elsewhere() -> Iterator[None]:
    """Hypothesis would leave a folder of them wherever the command is run."""
    with TemporaryDirectory() as caches:
        set_hypothesis_home_dir(caches)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
