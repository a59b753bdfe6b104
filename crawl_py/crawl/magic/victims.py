"""Whom magic touches, whom it passes over, and whom it can affect."""

from crawl_py.content.magic import Magic
from crawl_py.crawl.board import Board, Figure, ids_of
from crawl_py.crawl.magic.immunity import immune_among, is_immune
from crawl_py.geometry.point import Cells


def is_spared(figure: Figure, magic: Magic, side: str | None = None) -> bool:
    """`side` is the caster's."""
    traits = figure.stats.traits
    for trait in magic.spares:
        if trait in traits:
            return True
    is_excepted = magic.only is not None and magic.only not in traits
    return is_excepted or (magic.spares_allies and figure.side == side)


def can_affect(board: Board, caster: Figure, magic: Magic, power: int, figure: Figure) -> bool:
    if magic.is_staged:
        hostile = (stage for stage in magic.stages if stage.hostile or not magic.hostile)
        return any(can_affect(board, caster, stage, power, figure) for stage in hostile)
    if magic.only_pulls and figure.side == caster.side:
        return False
    return not (is_spared(figure, magic, caster.side) or is_immune(board, magic, power, figure))


def affected_among(
    board: Board, caster: Figure, magic: Magic, power: int, figures: list[Figure]
) -> list[Figure]:
    """Those that it `can_affect`. In a crowd, this is much quicker than asking for each."""
    if magic.is_staged or magic.only_pulls:
        return [figure for figure in figures if can_affect(board, caster, magic, power, figure)]
    touched = _not_spared(figures, magic, caster.side)
    immune = ids_of(immune_among(board, magic, power, touched))
    return [figure for figure in touched if figure.id not in immune] if immune else touched


def victims_in(board: Board, caster: Figure, magic: Magic, cells: Cells) -> tuple[Figure, ...]:
    there = [figure for figure in board.figures if figure.at in cells and figure.tangible]
    return nearest_first(board, caster, _not_spared(there, magic, caster.side))


def _not_spared(figures: list[Figure], magic: Magic, side: str) -> list[Figure]:
    if magic.spares_allies or magic.only:
        return [figure for figure in figures if not is_spared(figure, magic, side)]
    for trait in magic.spares:
        figures = [figure for figure in figures if trait not in figure.stats.traits]
    return figures


def nearest_first(board: Board, caster: Figure, figures: list[Figure]) -> tuple[Figure, ...]:
    if len(figures) > 1:
        distance, origin = board.metric.distance, caster.at
        figures.sort(key=lambda figure: (distance(origin, figure.at), figure.id))
    return tuple(figures)
