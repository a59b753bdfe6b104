"""Reading a .des file into vaults. A fault spoils one vault, and reading goes on."""

from collections.abc import Callable
from typing import assert_never

from attrs import field

from crawl_py.core.errors import FileError, unknown
from crawl_py.core.leniency import is_strict
from crawl_py.core.records import define, frozen
from crawl_py.vaults import model, values
from crawl_py.vaults.model import ORIENTS, DepthRange, Layer, Meaning, Odds, Remark, Source, Vault
from crawl_py.vaults.statements import Directive, Lua, Map, Statement, statements
from crawl_py.vaults.values import Misread

LUA = "uses Lua, which is never run"
_MOST_FAULTS = 50
_MOST_VAULTS = 5000  # In one file.
_MOST_RULES = 300  # The most in one of DCSS's own vaults is about 100.
_LARGEST_PILE = 20

_OPERATIONS: dict[str, Callable[[str], model.Operation]] = {
    "SUBST": values.subst,
    "NSUBST": values.nsubst,
    "SHUFFLE": values.shuffle,
}
_SLOTTED: dict[str, Layer] = {"MONS": "monster", "ITEM": "item"}
_KEYED: dict[str, Layer] = {"KFEAT": "feature", "KMONS": "monster", "KITEM": "item"}
_GRAPHICS = ("TILE", "FTILE", "RTILE", "LFLOORTILE", "LROCKTILE")  # Nor does console DCSS use them.
_IGNORED = ("LFLOORCOL", "LROCKCOL", "FHEIGHT", "DESC", "ORDER", "WELCOME")
DIRECTIVES = (
    "NAME", "default-depth", "TAGS", "DEPTH", "PLACE", "WEIGHT", "CHANCE", "ORIENT", "CLEAR",
    "COLOUR", "SUBVAULT", "MARKER", "KMASK", "KPROP", *_OPERATIONS, *_SLOTTED, *_KEYED, *_IGNORED,
    *_GRAPHICS,
)  # fmt: skip


@frozen
class Parsed:
    vaults: tuple[Vault, ...]
    errors: tuple[FileError, ...]


def parse_des(file: str, text: str) -> Parsed:
    reader = _Reader(file)
    for statement in statements(text):
        reader.take(statement)
        if reader.draft and len(reader.vaults) >= _MOST_VAULTS and is_strict():
            cause = f"a file holds at most {_MOST_VAULTS:,} vaults; split it"
            return Parsed((), (FileError(file, reader.draft.line, cause),))
        if len(reader.faults) >= _MOST_FAULTS:
            reader.fault(Remark(reader.faults[-1].line, "too many errors; the rest is unread"))
            break
    reader.close()
    faults = sorted(reader.faults, key=lambda fault: fault.line)
    return Parsed(tuple(reader.vaults), tuple(FileError(file, f.line, f.text) for f in faults))


@define
class _Draft:
    """A vault being read."""

    name: str
    line: int
    tags: list[str] = field(factory=list)
    tag_lines: dict[str, int] = field(factory=dict)
    depth_line: int = 0
    depths: list[DepthRange] = field(factory=list)
    places: list[DepthRange] = field(factory=list)
    weights: list[Odds] = field(factory=list)
    chances: list[Odds] = field(factory=list)
    orient: str | None = None
    operations: list[model.Operation] = field(factory=list)
    slots: list[Meaning] = field(factory=list)
    keyed: list[Meaning] = field(factory=list)
    masks: list[model.Mask] = field(factory=list)
    rows: list[str] = field(factory=list)
    map_line: int = 0
    is_full: bool = False
    lua: Remark | None = None
    fault: Remark | None = None
    ignored: dict[str, Remark] = field(factory=dict)  # The first of each kind.

    def add(self, word: str, source: Source) -> None:
        value = source.text
        match word:
            case _ if self.is_full:
                return
            case "TAGS":
                self.tags += value.split()
                self.tag_lines |= dict.fromkeys(value.split(), source.line)
            case "DEPTH" | "PLACE":
                ranges = self.depths if word == "DEPTH" else self.places
                ranges += values.depth_ranges(value)
                self.depth_line = self.depth_line or source.line
            case "WEIGHT":
                self.weights += values.odds(value, values.whole_number)
            case "CHANCE":
                self.chances += values.odds(value, values.chance_in)
            case "ORIENT":
                if value not in ORIENTS:
                    raise Misread(unknown("ORIENT", value, ORIENTS))
                self.orient = value
            case _ if word in _IGNORED:
                self.ignored.setdefault(word, Remark(source.line, f"{word} does nothing here"))
            case _ if value and word not in _GRAPHICS:
                self._add_for_glyphs(word, source)
        lists = (self.tags, self.depths, self.places, self.operations, self.keyed, self.masks)
        odds = (1 + len(entry.ranges) for entry in (*self.weights, *self.chances))
        if sum(len(each) for each in lists) + sum(odds) > _MOST_RULES and is_strict():
            self.is_full = True
            raise Misread(f"a vault has at most {_MOST_RULES} tags, depths, odds and operations")

    def _add_for_glyphs(self, word: str, source: Source) -> None:
        value = source.text
        match word:
            case "MONS" | "ITEM":
                for part in values.parts(value):
                    self._fill_slot(_SLOTTED[word], part, source)
            case "KFEAT" | "KMONS" | "KITEM":
                glyphs, once, rest = values.keyed(value)
                listed = [rest] if word == "KFEAT" else values.parts(rest) or [rest]
                if len(listed) > _LARGEST_PILE and is_strict():
                    raise Misread(f"{word} takes at most {_LARGEST_PILE} entries")
                entries = tuple(map(values.named_options, listed))
                self.keyed.append(Meaning(_KEYED[word], glyphs, entries, once, source))
            case "KMASK":
                glyphs, _, rest = values.keyed(value)
                self.masks.append(model.Mask(glyphs, tuple(values.flag_names(rest)), source))
            case "KPROP":
                glyphs, once, rest = values.keyed(value)
                flags = values.suffixed_options(rest)
                self.operations.append(model.Prop(glyphs, flags, once, source))
            case "CLEAR":
                self.operations.append(model.Clear("".join(value.split())))
            case "MARKER":
                self._add_marker(source)
            case "COLOUR":
                for glyphs, once, rest in map(values.keyed, values.parts(value)):
                    colours = values.suffixed_options(rest)
                    self.operations.append(model.Paint(glyphs, colours, once, source))
            case "SUBVAULT":
                for glyphs, once, rest in map(values.keyed, values.parts(value)):
                    if not once:
                        raise Misread(f"SUBVAULT takes a colon: {glyphs} : {rest}", rest)
                    tags = values.suffixed_options(rest)
                    self.operations.append(model.Subvault(glyphs, tags, source))
            case _:
                self.operations += map(_OPERATIONS[word], values.parts(value))

    def _fill_slot(self, layer: Layer, part: str, source: Source) -> None:
        options, glyphs = values.named_options(part), model.SLOTS[layer]
        used = sum(slot.layer == layer for slot in self.slots)
        if used < len(glyphs):
            self.slots.append(Meaning(layer, glyphs[used], (options,), False, source))
        else:
            cause = f"{part!r} has no glyph: a vault has only {len(glyphs)} {layer} slots"
            self.ignored.setdefault("slot", Remark(source.line_of(part), cause))

    def _add_marker(self, source: Source) -> None:
        kind = values.keyed(source.text)[2].partition(":")[0]
        if kind == "lua":
            self.lua = self.lua or Remark(source.line, LUA)
        elif kind == "feat":
            self.ignored.setdefault("MARKER", Remark(source.line, "MARKER does nothing here"))
        else:
            raise Misread(unknown("kind of marker", kind, ("feat", "lua")), kind)

    def finished(self, file: str, default_depths: tuple[DepthRange, ...]) -> Vault:
        return Vault(
            name=self.name,
            file=file,
            line=self.line,
            tag_lines=self.tag_lines,
            depth_line=self.depth_line or self.line,
            tags=tuple(dict.fromkeys(self.tags)),
            depths=tuple(self.depths) or default_depths,
            places=tuple(self.places),
            weights=tuple(self.weights),
            chances=tuple(self.chances),
            orient=self.orient,
            operations=tuple(self.operations),
            slots=tuple(self.slots),
            keyed=tuple(self.keyed),
            masks=tuple(self.masks),
            rows=tuple(self.rows),
            map_line=self.map_line,
            ignored=tuple(self.ignored.values()),
            flaw=self.fault or self.lua,
        )


@define
class _Reader:
    file: str
    vaults: list[Vault] = field(factory=list)
    faults: list[Remark] = field(factory=list)
    default_depths: tuple[DepthRange, ...] = ()
    draft: _Draft | None = None

    def take(self, statement: Statement) -> None:
        match statement:
            case Remark():
                self.fault(statement)
            case Lua(line):
                # Outside a vault it is the file's prelude, which counts against none.
                if self.draft and not self.draft.lua:
                    self.draft.lua = Remark(line, LUA)
            case Map(line, rows) if self.draft:
                self.draft.rows += rows
                self.draft.map_line = self.draft.map_line or line
            case Map(line):
                self.fault(Remark(line - 1, "MAP must come after a NAME: line"))
            case Directive(word, source):
                try:
                    self._obey(word, source)
                except Misread as error:
                    self.fault(Remark(source.line_of(error.fragment), str(error)))
            case _:
                assert_never(statement)

    def _obey(self, word: str, source: Source) -> None:
        if word == "NAME":
            self.close()
            self.draft = _Draft(source.text, source.line)
            if len(source.text.split()) != 1 or not source.text.isprintable():
                raise Misread("a vault's name is one word")
        elif word == "default-depth":
            self.close()
            self.default_depths = values.depth_ranges(source.text)
        elif word not in DIRECTIVES:
            spelt = word[:40].strip().upper()
            complaint = unknown("directive", spelt, DIRECTIVES)
            raise Misread(complaint.replace(repr(spelt), repr(word[:40]), 1))
        elif self.draft:
            self.draft.add(word, source)
        else:
            raise Misread(f"{word} must come after a NAME: line")

    def fault(self, fault: Remark) -> None:
        self.faults.append(fault)
        if self.draft and not self.draft.fault:
            self.draft.fault = fault

    def close(self) -> None:
        if self.draft:
            self.vaults.append(self.draft.finished(self.file, self.default_depths))
        self.draft = None
