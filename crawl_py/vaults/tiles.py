"""What a vault's final glyphs stand for: its K-lines, its slots, and the legend."""

from collections.abc import Mapping

from attrs import evolve, field

from crawl_py.core.records import define, frozen
from crawl_py.core.rng import Rng
from crawl_py.geometry.point import Point
from crawl_py.vaults.model import NOTHING, SLOTS, Layer, Meaning, Vault

MONSTER_GLYPHS = "089"
ITEM_GLYPHS = "$%*|"

# Each is a tag for the whole vault, or a KMASK or KPROP for some cells.
FLAGS = (
    "no_monster_gen", "no_item_gen", "no_trap_gen", "no_tele_into", "no_exits", "opaque", "bloody",
    "generate_awake", "no_wall_fixup", "one_prize",
)  # fmt: skip


@frozen
class Tile:
    """One cell, by the names that the file uses. `monsters` are fallbacks, tried in order."""

    feature: str = "."
    monsters: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    colour: str | None = None
    flags: frozenset[str] = frozenset()


def keyed_by_glyph(vault: Vault) -> dict[str, dict[Layer, Meaning]]:
    """Different kinds of K-line stack on a glyph. The same kind again replaces."""
    keyed: dict[str, dict[Layer, Meaning]] = {}
    for meaning in vault.keyed:
        for glyph in meaning.glyphs:
            keyed.setdefault(glyph, {})[meaning.layer] = meaning
    return keyed


def interpret(vault: Vault, glyphs: Mapping[Point, str], rng: Rng) -> dict[Point, Tile]:
    reader = _Interpreter(vault, rng)
    # Most cells mean the same every time, and can share one tile.
    rolled = {*reader.keyed, *reader.slots}
    fixed = {glyph: reader.tile(glyph) for glyph in set(glyphs.values()) - rolled}
    return {cell: fixed.get(glyph) or reader.tile(glyph) for cell, glyph in glyphs.items()}


@define
class _Interpreter:
    vault: Vault
    rng: Rng
    keyed: dict[str, dict[Layer, Meaning]] = field(init=False)
    slots: dict[str, Meaning] = field(init=False)
    rolled_once: dict[Meaning, tuple[str, ...]] = field(factory=dict)
    blanks: dict[str, Tile] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        self.keyed = keyed_by_glyph(self.vault)
        self.slots = {slot.glyphs: slot for slot in self.vault.slots}

    def tile(self, glyph: str) -> Tile:
        if glyph not in self.blanks:
            self.blanks[glyph] = Tile(glyph, flags=flags_of(self.vault, glyph))
        tile = self.blanks[glyph]
        if glyph not in self.keyed:
            return self._by_legend(tile)
        rolls = {layer: self._roll(meaning) for layer, meaning in self.keyed[glyph].items()}
        feature = rolls.get("feature", (NOTHING,))[0]
        tile = self._by_legend(evolve(tile, feature="." if feature == NOTHING else feature))
        return _holding(tile, rolls.get("monster", tile.monsters), rolls.get("item", tile.items))

    def _by_legend(self, tile: Tile) -> Tile:
        glyph = tile.feature
        if len(glyph) > 1:
            return tile
        if glyph in MONSTER_GLYPHS + SLOTS["monster"]:
            unslotted = (glyph if glyph in MONSTER_GLYPHS else "0",)
            monsters = self._roll(self.slots[glyph]) if glyph in self.slots else unslotted
            return _holding(evolve(tile, feature="."), monsters, ())
        if glyph in ITEM_GLYPHS + SLOTS["item"]:
            unslotted = (glyph if glyph in ITEM_GLYPHS else NOTHING,)
            items = self._roll(self.slots[glyph]) if glyph in self.slots else unslotted
            return _holding(evolve(tile, feature="."), (), items)
        return tile

    def _roll(self, meaning: Meaning) -> tuple[str, ...]:
        if meaning.once and meaning in self.rolled_once:
            return self.rolled_once[meaning]
        names = tuple(self.rng.weighted(options) for options in meaning.entries)
        if meaning.once:
            self.rolled_once[meaning] = names
        return names


def flags_of(vault: Vault, glyph: str) -> frozenset[str]:
    flags = {tag for tag in FLAGS if tag in vault.tags}
    if "transparent" not in vault.tags and vault.orient != "encompass":
        flags.add("opaque")
    for name in (name for mask in vault.masks if glyph in mask.glyphs for name in mask.names):
        flags = flags - {name[1:]} if name.startswith("!") else flags | {name}
    return frozenset(flags)


def _holding(tile: Tile, monsters: tuple[str, ...], items: tuple[str, ...]) -> Tile:
    """`nothing` can always be placed, so no fallback after it is reached."""
    if NOTHING in monsters:
        monsters = monsters[: monsters.index(NOTHING)]
    return evolve(tile, monsters=monsters, items=tuple(item for item in items if item != NOTHING))
