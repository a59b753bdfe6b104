"""Whom magic touches, whom it passes over, and whom it can affect."""

from crawl_py.content.magic import Magic
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.immunity import is_immune
from crawl_py.geometry.point import Cells


def is_spared(figure: Figure, magic: Magic, side: str | None = None) -> bool:
    """`side` is the caster's."""
    traits = figure.stats.traits
    if (magic.spares_allies and figure.side == side) or (magic.only and magic.only not in traits):
        return True
    return any(map(traits.__contains__, magic.spares)) if magic.spares else False


def can_affect(board: Board, caster: Figure, magic: Magic, power: int, figure: Figure) -> bool:
    if magic.is_staged:
        hostile = (stage for stage in magic.stages if stage.hostile or not magic.hostile)
        return any(can_affect(board, caster, stage, power, figure) for stage in hostile)
    if magic.only_pulls and figure.side == caster.side:
        return False
    return not (is_spared(figure, magic, caster.side) or is_immune(board, magic, power, figure))


def victims_in(board: Board, caster: Figure, magic: Magic, cells: Cells) -> tuple[Figure, ...]:
    hit = [
        figure
        for figure in board.figures
        if figure.at in cells and figure.tangible and not is_spared(figure, magic, caster.side)
    ]
    return nearest_first(board, caster, hit)


def nearest_first(board: Board, caster: Figure, figures: list[Figure]) -> tuple[Figure, ...]:
    if len(figures) > 1:
        figures.sort(key=lambda f: (board.metric.distance(caster.at, f.at), f.id))
    return tuple(figures)
