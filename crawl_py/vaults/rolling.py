"""Rolling a vault: its operations in order, then the meaning of each final glyph, then a turn."""

from attrs import evolve, frozen

from crawl_py.core.rng import Rng
from crawl_py.geometry.point import Point
from crawl_py.vaults.model import Meaning, NSubst, Options, Shuffle, Subst, Vault

NOTHING = "nothing"


@frozen
class Tile:
    """One cell, still in the file's own words. With no feature, it is floor."""

    feature: str = "."
    monster: str | None = None
    items: tuple[str, ...] = ()


def roll(vault: Vault, rng: Rng) -> dict[Point, Tile]:
    """The vault's cells from (0, 0), without those that it leaves alone."""
    glyphs = {Point(x, y): g for y, row in enumerate(vault.rows) for x, g in enumerate(row)}
    for operation in vault.operations:
        match operation:
            case Subst():
                cells = [cell for cell, glyph in glyphs.items() if glyph in operation.glyphs]
                glyphs.update(_choose(cells, operation.options, operation.once, rng))
            case NSubst():
                _deal(glyphs, operation, rng)
            case Shuffle():
                swap = str.maketrans(
                    "".join(operation.blocks), "".join(rng.shuffled(operation.blocks))
                )
                glyphs = {cell: glyph.translate(swap) for cell, glyph in glyphs.items()}
    tiles = _interpret({c: g for c, g in glyphs.items() if g != " "}, vault.meanings, rng)
    return _turned(tiles, vault.tags, rng)


def _choose(cells: list[Point], options: Options, once: bool, rng: Rng) -> dict[Point, str]:
    shared = rng.weighted(options) if once else None
    return {cell: shared or rng.weighted(options) for cell in cells}


def _deal(glyphs: dict[Point, str], operation: NSubst, rng: Rng) -> None:
    pool = rng.shuffled(cell for cell, glyph in glyphs.items() if glyph in operation.glyphs)
    for deal in operation.deals:
        count = len(pool) if deal.count is None else deal.count
        glyphs.update(_choose(pool[:count], deal.options, deal.once, rng))
        pool = pool[count:]


def _interpret(
    glyphs: dict[Point, str], meanings: tuple[Meaning, ...], rng: Rng
) -> dict[Point, Tile]:
    keyed = {glyph for meaning in meanings if not meaning.is_slot for glyph in meaning.glyphs}
    tiles = {
        cell: Tile() if glyph in keyed else _by_legend(glyph) for cell, glyph in glyphs.items()
    }
    for meaning in meanings:
        if meaning.is_slot and meaning.glyphs in keyed:
            continue
        cells = [cell for cell, glyph in glyphs.items() if glyph in meaning.glyphs]
        rolls = [_choose(cells, options, meaning.once, rng) for options in meaning.pile]
        for cell in cells:
            names = tuple(rolled[cell] for rolled in rolls if rolled[cell] != NOTHING)
            if meaning.layer == "item":
                tiles[cell] = evolve(tiles[cell], items=names)
            elif meaning.layer == "monster":
                tiles[cell] = evolve(tiles[cell], monster=names[0] if names else None)
            else:
                tiles[cell] = evolve(tiles[cell], feature=names[0] if names else ".")
    return tiles


def _by_legend(glyph: str) -> Tile:
    if glyph.isdecimal():
        return Tile(monster=glyph if glyph in "89" else "0")
    return Tile(items=(glyph,)) if glyph in "%*|" else Tile(feature=glyph)


def _turned(tiles: dict[Point, Tile], tags: tuple[str, ...], rng: Rng) -> dict[Point, Tile]:
    flip_x, flip_y, transpose = (
        rng.chance(50) and tag not in tags for tag in ("no_hmirror", "no_vmirror", "no_rotate")
    )
    right = max((cell.x for cell in tiles), default=0)
    bottom = max((cell.y for cell in tiles), default=0)

    def moved(cell: Point) -> Point:
        x, y = right - cell.x if flip_x else cell.x, bottom - cell.y if flip_y else cell.y
        return Point(y, x) if transpose else Point(x, y)

    return {moved(cell): tile for cell, tile in tiles.items()}
