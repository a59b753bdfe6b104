"""Step hints, as digits on the map and in words."""

from crawl_py.content.magic import Magic
from crawl_py.core.words import counted
from crawl_py.crawl.assist.step_hints import Advice, Hint
from crawl_py.crawl.assist.stride_hints import compass
from crawl_py.crawl.screens.targeting.forecast import how_often_all, repeat_hits
from crawl_py.crawl.view import View
from crawl_py.geometry.point import COMPASS, Point, bearing
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.spoken import DIRECTIONS


def way_to(view: View, hint: Hint) -> str:
    """A compass point; or nothing, for a wait."""
    return compass(hint.cell.minus(view.hero.at))


def digit(hint: Hint) -> Glyph:
    """`!` would hurt a friend, and `?` is not sure. A dangerous cell is drawn as a marked one."""
    character = "!" if hint.harms_friends else str(min(9, hint.count)) if hint.is_sure else "?"
    if hint.unsafe:
        return Glyph(character, "white", "red")
    if hint.harms_friends:
        return Glyph(character, "lightred")
    return Glyph(character, "white" if hint.count else "darkgrey")


def digits(advice: Advice) -> dict[Point, Glyph]:
    """The best are inverted, unless a dangerous one is: without colour, they would look alike."""
    glyphs = {hint.cell: digit(hint) for hint in advice.steps}
    is_any_unsafe = any(hint.unsafe for hint in advice.steps)
    for hint in advice.better_steps:
        best = glyphs[hint.cell].character
        glyphs[hint.cell] = (
            Glyph(best, "lightgreen") if is_any_unsafe else Glyph(best, "black", "lightgreen")
        )
    return glyphs


def in_words(view: View, advice: Advice, heading: str) -> str:
    """The digits that are not 0, for a screen reader."""
    names = {view.hero.at.plus(COMPASS[way]): name for way, name in DIRECTIONS.items()}

    def spoken(hint: Hint) -> str:
        remarks = {" dangerous": hint.unsafe, " hits a friend": hint.harms_friends}
        count = hint.count if hint.is_sure else "unsure"
        way = names.get(hint.cell) or f"{bearing(view.hero.at, hint.cell)}:"
        return f"{way} {count}{''.join(r for r, holds in remarks.items() if holds)}"

    hitting = [spoken(hint) for hint in advice.steps if hint.count]
    return f"{heading}: {', '.join(hitting) or 'none hits a foe'}"


def shadows(view: View, hint: Hint, unicode: bool) -> dict[Point, Glyph]:
    """A dot where each foe that will move will probably be. It is inverted if the cast hits it."""
    taken = {*(figure.at for figure in view.board.figures), *view.marked}
    dot, hit = "°" if unicode else "`", {foe.at for foe in hint.outcome.victims}
    return {
        figure.at: Glyph(dot, "black", "darkgrey") if figure.at in hit else Glyph(dot, "lightgrey")
        for figure in hint.stance.board.figures
        if figure.id != view.hero.id and figure.at not in taken
    }


def recommendation(view: View, magic: Magic, advice: Advice, verb: str = "Step") -> str:
    """As in `Step NE: 3 foes.` It is empty if nothing beats casting now."""
    sentences = []
    if steps := advice.better_steps:
        sentences.append(f"{verb} {way_to(view, steps[0])}: {_gain(magic, steps[0], advice.now)}.")
    if wait := advice.better_wait:
        sentences.append(f"Wait: {_gain(magic, wait, advice.now)}.")
    return " ".join(sentences)


def _gain(magic: Magic, hint: Hint, now: Hint) -> str:
    count = counted(hint.count, "foe")
    if often := how_often_all(hint):
        return f"{count}, hit {often}"
    if repeats := repeat_hits(hint):
        again = f"{len(repeats[2])} twice" if max(repeats) == 2 else f"{hint.hits} hits"
        return f"{count}, {again}"
    if hint.merit <= now.merit:
        return f"{count}, {'more surely' if magic.glare else 'harder'}"
    return count
