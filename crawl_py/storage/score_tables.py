"""Which score table a game belongs in. Games share one only if their scores can be compared."""

from collections.abc import Iterable

from crawl_py.core.records import frozen
from crawl_py.engine.modes import MODES, SOLO, title_of
from crawl_py.storage import scores, xlog
from crawl_py.storage.xlog import Record

_STARTS = {"dungeon": "Whole game", "nest": "Nest start"}
# The fields that a record has only if its game was set up unusually, and how a title gives each.
_VARIANTS = {
    "startxl": "from level {}",
    "nestdepth": "Nest of {}",
    "resetweights": "weights reset",
    "content": "with {}",
    "chosenseed": "chosen seed",
}


@frozen
class ScoreTable:
    """Only the solo game has a start, a preset and a rank."""

    mode: str
    start: str = ""
    preset: str = ""
    rank: int = 0
    variants: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, record: Record) -> "ScoreTable":
        fields = {key: scores.shown(record, key) for key in record.keys() & _DEFINING_KEYS}
        variants = tuple((key, fields[key]) for key in _VARIANTS if key in fields)
        if (mode := fields.get("mode", SOLO)) != SOLO:
            return cls(mode, variants=variants)
        start, preset = fields.get("begin", "dungeon"), fields.get("hellspider", "adaptive")
        return cls(mode, start, preset, scores.difficulty(record), variants)

    @classmethod
    def from_key(cls, key: str) -> "ScoreTable":
        return cls.of(xlog.parse_line(key))

    @property
    def key(self) -> str:
        """The fields that define it, as a database stores them."""
        fields = {"mode": self.mode, "begin": self.start, "hellspider": self.preset}
        fields["rank"] = str(self.rank or "")
        return xlog.format_line(fields | dict(self.variants)).rstrip()

    @property
    def kind(self) -> str:
        """Such as `Nest start` or `Delve`."""
        return _STARTS.get(self.start, self.start) if self.mode == SOLO else title_of(self.mode)

    @property
    def title(self) -> str:
        variants = (_VARIANTS[key].format(value) for key, value in self.variants)
        parts = self.kind, self.preset, f"rank {self.rank}" if self.rank else "", *variants
        return ", ".join(filter(None, parts))

    @property
    def order(self) -> tuple[object, ...]:
        mode = MODES.index(self.mode) if self.mode in MODES else len(MODES)
        return mode, self.start, self.variants, self.preset, self.rank


_DEFINING_KEYS = {"mode", "begin", "hellspider", *_VARIANTS}


def by_table(records: Iterable[Record]) -> dict[ScoreTable, list[Record]]:
    """The tables in the order in which they are listed, each with its best game first."""
    tables: dict[ScoreTable, list[Record]] = {}
    for record in scores.ranked(records):
        tables.setdefault(ScoreTable.of(record), []).append(record)
    return {table: tables[table] for table in sorted(tables, key=lambda table: table.order)}
