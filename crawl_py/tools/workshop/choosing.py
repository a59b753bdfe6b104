"""The cast that a player would choose, and how it would fare from each cell nearby."""

from attrs import evolve

from crawl_py.content.magic import Blink, Spell
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.options import Footing, Option, Options
from crawl_py.crawl.bot.cast_value import worth_of
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.magic.aiming import best_plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point, squared_distance


@frozen
class Choice:
    """`by_cell` has the promise of the best cast from the caster's cell and each free neighbour."""

    cast: Option | None
    by_cell: tuple[int, ...] = ()


def choose_cast(view: View, spell: Spell) -> Choice:
    """The most promise for its time, standing or with a stride. It never hits a friend."""
    options = Options(view)
    if not spell.hostile:
        return Choice(_without_victims(options, spell))
    # An aimed spell cannot stride, but its caster might have stood on any of these cells.
    casts = [_best_from(options, footing, spell) for footing in (options.here, *options.strides)]
    promises = [_promise(view, cast) if cast else 0 for cast in casts]
    open_now = zip(casts if spell.shape.anchored else casts[:1], promises, strict=False)
    paces = [(promise / cast.aut, cast) for cast, promise in open_now if cast]
    return Choice(max(paces, key=lambda pace: pace[0])[1] if paces else None, tuple(promises))


def _best_from(options: Options, footing: Footing, spell: Spell) -> Option | None:
    hero = footing.hero
    aim, outcome = best_plan(footing.board, hero, spell, options.view.power(spell))
    has_use = outcome.foes_of(hero) or spell.lies_in_wait
    if outcome.problem or outcome.friends_of(hero) or not has_use:
        return None
    cast = options.cast(spell, footing, aim, outcome)
    assert isinstance(cast.command, Cast)
    return evolve(cast, command=evolve(cast.command, forced=True))  # It may have no victim yet.


def _promise(view: View, cast: Option) -> int:
    """As the bot rates it. For effects that the bot cannot rate, by the foes that it touches."""
    touched = (foe for foe in cast.outcome.victims if foe.id in cast.harms)
    return worth_of(view, cast) or sum(cast.outcome.strength_at(foe.at) for foe in touched)


def _without_victims(options: Options, spell: Spell) -> Option | None:
    """If it is aimed: a blink as far from the foes as it goes, and anything else as near."""
    view, here, power = options.view, options.here, options.view.power(spell)
    aims: list[Point | None] = [best_plan(view.board, view.hero, spell, power)[0]]
    if spell.aimed and aims[0] is None:
        cells = sorted(view.board.outlook(view.hero.at).reach)
        cells.sort(key=lambda cell: clearance(view, cell), reverse=Blink() in spell.effects)
        aims = [*cells]
    for aim in aims:
        if not (outcome := plan(view.board, view.hero, spell, power, aim)).problem:
            return options.cast(spell, here, aim, outcome)
    return None


def clearance(view: View, cell: Point) -> int:
    """The more, the farther from the nearest foe."""
    return min((squared_distance(cell, foe.at) for foe in view.foes), default=0)
