"""What a cast would do, as marks on the map and in one line."""

from crawl_py.content.magic import Annulus, Inflict, Magic, Wisps
from crawl_py.core.words import tallied
from crawl_py.engine.odds import percent
from crawl_py.engine.view import View
from crawl_py.magic.aiming import chance_to_land
from crawl_py.magic.plan import Plan, is_spared
from crawl_py.ui.mapview import Glyph, Overlay
from crawl_py.ui.paint import Line


def plan_overlay(view: View, magic: Magic, outcome: Plan) -> Overlay:
    """Covered cells are stars and victims are inverted, so neither depends on colour."""
    occupied = {figure.at for figure in view.board.figures}
    glyphs = {cell: Glyph("-", magic.colour) for cell in outcome.flight if cell not in occupied}
    for cell in outcome.cells - occupied:
        glyphs[cell] = (
            Glyph("*", "white", "red") if cell in view.marked else Glyph("*", magic.colour)
        )
    for victim in outcome.victims:
        friend = victim.side == view.hero.side
        glyphs[victim.at] = Glyph(victim.glyph, "black", "lightred" if friend else "lightgrey")
    return glyphs


def forecast(view: View, magic: Magic, power: int, outcome: Plan) -> Line:
    if outcome.problem:
        return outcome.problem, "yellow"
    if not magic.hostile:
        return _promise(view, magic, power), "white"
    parts = [_hits(view, magic, power, outcome), *_misses(view, magic, outcome)]
    if friends := outcome.friends_of(view.hero):
        names = ("YOU" if friend.id == view.hero.id else friend.name for friend in friends)
        return f"{'; '.join(parts)}. Also hits {', '.join(names)}!", "lightred"
    return f"{'; '.join(parts)}.", "white" if outcome.victims else "yellow"


def _promise(view: View, magic: Magic, power: int) -> str:
    for effect in magic.effects:
        if isinstance(effect, Inflict):
            low, high = effect.turns.bounds(power)
            return f"{view.content.statuses[effect.status].description} Lasts {low}-{high} turns."
    return "You will land here." if magic.aimed else "It affects only you."


def _hits(view: View, magic: Magic, power: int, outcome: Plan) -> str:
    foes = outcome.foes_of(view.hero)
    if not foes:
        return "Hits no foe"
    names = ", ".join(tallied((foe.name for foe in foes), articles=False))
    chances = sorted({percent(chance_to_land(magic, power, foe)) for foe in foes})
    odds = f"{chances[0]}%" if len(chances) == 1 else f"{chances[0]}-{chances[-1]}%"
    low, high = magic.damage.dice.bounds(power) if magic.damage else (0, 0)
    if isinstance(magic.shape, Wisps):
        strikes = sum(cell == foe.at for cell in outcome.flight for foe in foes)
        return f"{strikes} of {len(outcome.cells)} wisps will go for {names} ({low}-{high} each)"
    damage = f"{low}-{high}{' each' if len(foes) > 1 else ''}, " if high else ""
    return f"Hits {names} ({damage}{odds})"


def _misses(view: View, magic: Magic, outcome: Plan) -> list[str]:
    """Why a foe that looks as if it should suffer will not."""
    inner = magic.shape.inner if isinstance(magic.shape, Annulus) else 0
    element = magic.damage.element if magic.damage else "physical"
    reasons = {
        "too close": [foe for foe in view.foes if view.distance(foe.at) < inner],
        "immune": [f for f in view.foes if f.at in outcome.cells and is_spared(f, magic)],
        "resistant": [f for f in outcome.foes_of(view.hero) if f.stats.resist.get(element, 0) > 0],
    }
    return [
        f"{', '.join(tallied((foe.name for foe in foes), articles=False))} {reason}"
        for reason, foes in reasons.items()
        if foes
    ]
