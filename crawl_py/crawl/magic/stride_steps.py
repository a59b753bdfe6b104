"""The steps that a hero can stride with, which some traits change. A leap is one of two cells."""

from crawl_py.content.pictures import CLOCKWISE
from crawl_py.content.terms import Trait
from crawl_py.core.words import in_the_way
from crawl_py.crawl.board import Board, Figure
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.point import COMPASS, SQUARE, Point

# Each by the single step that it lies along, or for a knight's move, just clockwise of.
STRAIGHT_LEAPS = {step: step.plus(step) for step in SQUARE.steps}
KNIGHTS_MOVES = {CLOCKWISE[n - 1]: CLOCKWISE[n - 1].plus(CLOCKWISE[n]) for n in range(8)}

# By the names that scripts and previews give them, such as `ne`, `2ne` and `nne`.
STRIDE_WAYS = {
    **COMPASS,
    **{f"2{way}": STRAIGHT_LEAPS[step] for way, step in COMPASS.items()},
    **{
        way: KNIGHTS_MOVES[step]
        for way, step in zip(
            ("nne", "ene", "ese", "sse", "ssw", "wsw", "wnw", "nnw"), CLOCKWISE, strict=True
        )
    },
}

STRIDE_TRAITS: frozenset[Trait] = frozenset(
    {"long-striding", "vaulting", "knight-striding", "diagonal-striding", "strideless", "hopping"}
)


def stride_steps(traits: tuple[Trait, ...]) -> tuple[Point, ...]:
    """On open ground, and with whatever there must be to vault."""
    if STRIDE_TRAITS.isdisjoint(traits):
        return SQUARE.steps
    steps = [*KNIGHTS_MOVES.values()] if "knight-striding" in traits else [*SQUARE.steps]
    if "long-striding" in traits or "vaulting" in traits:
        steps += STRAIGHT_LEAPS.values()
    if "diagonal-striding" in traits:
        steps = [step for step in steps if abs(step.x) == abs(step.y)]
    if "hopping" in traits:
        steps = [step for step in steps if step not in SQUARE.steps]
    return () if "strideless" in traits else tuple(steps)


def why_not_a_stride(traits: tuple[Trait, ...], step: Point) -> str:
    """For a step that is not among `stride_steps`."""
    if "strideless" in traits:
        return "Your gear does not let you stride. Attack standing, or take it off (c)."
    if "diagonal-striding" in traits and abs(step.x) != abs(step.y):
        return "You can stride only along a diagonal. Try y, u, b or n."
    if "hopping" in traits and step in SQUARE.steps:
        return "You stride only in hops of two cells. Choose a cell two away."
    if "knight-striding" in traits:
        return "That is not a knight's move. Go two cells one way and one across."
    if STRIDE_TRAITS.isdisjoint(traits):
        return "That is not a single step. Choose a cell beside you."
    return "That is no stride. Choose a nearer cell."


def why_no_leap(board: Board, hero: Figure, step: Point) -> str:
    """It needs ground on its way, so that it never goes where the hero could not walk back from."""
    traits, end = hero.stats.traits, hero.at.plus(step)
    halves = {Point(step.x // 2, step.y // 2), Point(-(-step.x // 2), -(-step.y // 2))}
    crossed = sorted(map(hero.at.plus, halves))
    if not any(can_stand(traits, board.grid[cell]) for cell in crossed):
        return f"{in_the_way(board.grid[crossed[0]].name)} Stride another way."
    if end not in board.outlook(hero.at).reach:
        return "You need a clear line to where you land. Stride another way."
    if step in KNIGHTS_MOVES.values():
        return ""
    if body := board.bodies().get(crossed[0]):
        return "" if "vaulting" in traits else f"{in_the_way(body.name)} Stride another way."
    return (
        ""
        if "long-striding" in traits
        else "There is nobody there to vault over. Take a single step."
    )
