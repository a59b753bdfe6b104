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
        return Glyph(character, "white", "mark")
    if hint.harms_friends:
        return Glyph(character, "lightred")
    return Glyph(character, "white" if hint.count else "label")


def digits(advice: Advice) -> dict[Point, Glyph]:
    return {hint.cell: digit(hint) for hint in advice.hints} | best_digits(advice)


def best_digits(advice: Advice) -> dict[Point, Glyph]:
    """Those that beat standing still are green, and the best of them are solid."""
    steps = advice.better_steps
    glyphs = {hint.cell: Glyph(digit(hint).character, "best") for hint in steps}
    for hint in (hint for hint in steps if hint.merit == steps[0].merit):
        glyphs[hint.cell] = Glyph(digit(hint).character, "black", "best")
    return glyphs


def best_of(advice: Advice) -> Hint | None:
    """The best step; or the hero's own cell, if an attack from there is as good as any."""
    if advice.better_steps:
        return advice.better_steps[0]
    return advice.now if advice.now.merit > (0, 0) and not advice.better_wait else None


def staying(view: View, advice: Advice) -> dict[Point, Glyph]:
    """The hero, if its own cell is the best."""
    is_best = best_of(advice) is advice.now
    return {view.hero.at: Glyph(view.hero.glyph, "black", "best")} if is_best else {}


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
