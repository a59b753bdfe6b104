"""Reading a .des file into vaults."""

from collections.abc import Callable, Iterator
from typing import Literal

from attrs import evolve

from crawl_py.core.errors import FileError, unknown
from crawl_py.vaults import values
from crawl_py.vaults.model import DepthRange, Meaning, Operation, Vault

MONSTER_SLOTS = "1234567"
ITEM_SLOTS = "defghijk"

_OPERATIONS: dict[str, Callable[[str], Operation]] = {
    "SUBST": values.subst,
    "NSUBST": values.nsubst,
    "SHUFFLE": values.shuffle,
}
_LAYERS: dict[str, Literal["feature", "monster", "item"]] = {
    "KFEAT": "feature",
    "KMONS": "monster",
    "KITEM": "item",
}
_DIRECTIVES = (
    "NAME", "default-depth", "TAGS", "DEPTH", "PLACE", "WEIGHT", "MONS", "ITEM",
    *_OPERATIONS, *_LAYERS,
)  # fmt: skip


def parse_des(file: str, text: str) -> list[Vault]:
    vaults: list[Vault] = []
    defaults: list[tuple[DepthRange, ...]] = []
    default: tuple[DepthRange, ...] = ()
    is_open = False
    for line, directive, value in _statements(file, text):
        try:
            if directive == "NAME":
                if len(value.split()) != 1:
                    raise ValueError("a vault's name is one word")
                vaults.append(Vault(name=value, file=file, line=line))
                defaults.append(default)
                is_open = True
            elif directive == "default-depth":
                default, is_open = values.depth_ranges(value), False
            elif is_open:
                vaults[-1] = _with(vaults[-1], directive, value, line)
            else:
                raise ValueError(f"{directive} must come after a NAME: line")
        except ValueError as error:
            raise FileError(file, line, str(error)) from error
    return [
        evolve(v, depths=v.depths or depths) for v, depths in zip(vaults, defaults, strict=True)
    ]


def _statements(file: str, text: str) -> Iterator[tuple[int, str, str]]:
    """Each directive with its first line and its value. A map is the value of `MAP`."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        statement = line.strip(" \t")
        if not statement or statement.startswith("#"):
            continue
        if statement == "MAP":
            yield number, "MAP", "\n".join(_map_rows(file, number, lines))
            continue
        while statement.endswith("\\"):
            statement = statement[:-1] + next(lines, (0, ""))[1].strip(" \t")
        directive, colon, value = statement.partition(":")
        if not colon or directive not in _DIRECTIVES:
            raise FileError(file, number, unknown("directive", directive[:40], _DIRECTIVES))
        yield number, directive, value.strip()


def _map_rows(file: str, start: int, lines: Iterator[tuple[int, str]]) -> Iterator[str]:
    for number, row in lines:
        if row.strip() == "ENDMAP":
            return
        if not row.strip():
            raise FileError(file, number, "a map cannot have an empty row")
        yield row
    raise FileError(file, start, "this MAP has no ENDMAP")


def _with(vault: Vault, directive: str, value: str, line: int) -> Vault:
    parts = [part for part in value.split(",") if part.strip()]
    match directive:
        case "MAP":
            return evolve(vault, rows=tuple(value.split("\n")) if value else ())
        case "TAGS":
            return evolve(vault, tags=(*vault.tags, *value.split()))
        case "DEPTH":
            return evolve(vault, depths=vault.depths + values.depth_ranges(value))
        case "PLACE":
            return evolve(vault, places=vault.places + values.depth_ranges(value))
        case "WEIGHT":
            return evolve(vault, weight=values.whole_number(value))
        case "MONS":
            return _with_slots(vault, "monster", MONSTER_SLOTS, parts, line)
        case "ITEM":
            return _with_slots(vault, "item", ITEM_SLOTS, parts, line)
        case "KFEAT" | "KMONS" | "KITEM":
            glyphs, once, rest = values.keyed(value)
            pile = tuple(values.named_options(part) for part in rest.split(","))
            # Only items pile up. For a monster, the later entries are mere fallbacks.
            pile = pile if directive == "KITEM" else pile[:1]
            meaning = Meaning(_LAYERS[directive], glyphs, pile, once, line)
            return evolve(vault, meanings=(*vault.meanings, meaning))
    added = tuple(_OPERATIONS[directive](part) for part in parts)
    return evolve(vault, operations=(*vault.operations, *added))


def _with_slots(
    vault: Vault, layer: Literal["monster", "item"], slots: str, parts: list[str], line: int
) -> Vault:
    used = sum(meaning.layer == layer and meaning.is_slot for meaning in vault.meanings)
    if used + len(parts) > len(slots):
        raise ValueError(f"a vault has only {len(slots)} {layer} slots")
    added = (
        Meaning(layer, glyph, (values.named_options(part),), False, line, is_slot=True)
        for glyph, part in zip(slots[used:], parts, strict=False)
    )
    return evolve(vault, meanings=(*vault.meanings, *added))
