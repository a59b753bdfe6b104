"""What `game.options()` says is what `game.do` does, over generated fights."""

from collections import Counter
from itertools import takewhile
from statistics import fmean, stdev

import pytest

from crawl_py.api import Answer, Cast, Move, Point, Wait
from crawl_py.content.creatures import Blow
from crawl_py.crawl.events import FollowedThrough, Miscast, Moved, Struggled, Thwarted
from crawl_py.crawl.rules.dungeon.spawning import spawn
from crawl_py.engine.components import Brain, Health, Stats
from crawl_py.engine.events import Asked, Damaged, Refused, Restored
from crawl_py.engine.statuses import give_status
from crawl_py.engine.step import settle
from crawl_py.geometry.point import COMPASS, SQUARE
from crawl_py.geometry.shapes import annulus
from tests.api.playing import BACKGROUNDS, fight, moments
from tests.stage import field, staged

each_fight = pytest.mark.parametrize(("seed", "background"), list(enumerate(BACKGROUNDS)))
_TRIALS = 100


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]


def disarmed(game):
    """A copy whose other creatures neither act nor die, so that all that happens is the hero's."""
    game = game.copy()
    entities = game.world.entities
    for creature in entities.ids(Brain):
        if entities.has(creature, Health):
            traits = tuple(t for t in entities.get(creature, Stats).traits if t != "lunges")
            entities.put(creature, Brain("idle"), Health(900, 900))
            entities.change(creature, Stats, traits=traits)
    return game


@each_fight
def test_every_option_is_accepted_and_takes_its_time_mp_and_step(seed, background):
    for moment in moments(fight(background, seed), 8):
        game = disarmed(moment)
        before = game.view
        for option in game.options():
            trial = game.copy()
            events = trial.do(option.command)
            assert not only(events, Refused), option
            assert option.unsafe or not only(events, Asked), (option, events)
            while trial.view.question:
                events = trial.do(Answer(game.hero, True))
            if only(events, Struggled | Thwarted) or trial.ending:
                continue
            steps = [e.to for e in only(events, Moved) if e.actor.id == game.hero]
            assert [before.hero.at, *steps][:2][-1] == option.to, option
            slack = before.hero.stats.speed != 10 or trial.view.hero.stats.speed != 10
            assert trial.view.time - before.time == pytest.approx(option.aut, abs=3 * slack), option
            echo = sum(e.mp for e in only(events, Restored) if e.target.id == game.hero)
            hit = {e.target.id for e in only(events, Damaged)}
            if hit <= {foe.id for foe in before.foes}:  # A step may bring others into the shape.
                assert echo == (0 if only(events, Miscast) else option.echo), option
            regained = trial.view.mp - (max(0, before.mp - option.mp) + echo)  # A Djinni overdraws.
            assert regained in (0, 1), option


def assert_harm_is_the_mean(game, option):
    trials = []
    for seed in range(_TRIALS):
        dealt = Counter()
        events = game.copy(seed).do(option.command)
        attack = takewhile(lambda event: not isinstance(event, FollowedThrough), events)
        for hit in only(attack, Damaged):
            is_direct = hit.cause in ("melee", "shot", getattr(option.command, "spell", None))
            if is_direct and hit.source.id == game.hero and hit.time == game.view.time:
                dealt[hit.target.id] += hit.amount
        trials.append(dealt)
    for foe in game.view.foes:
        amounts = [dealt[foe.id] for dealt in trials]
        error = 4 * stdev(amounts) / _TRIALS**0.5 + 0.1
        assert fmean(amounts) == pytest.approx(option.harm.get(foe.id, 0), abs=error), option


@each_fight
def test_harm_is_the_mean_damage_over_rerolled_copies(seed, background):
    tried = set()
    for moment in moments(fight(background, seed), 8):
        game = disarmed(moment)
        for option in game.options():
            kind = getattr(option.command, "spell", type(option.command))
            lands_later = option.magic and option.magic.shape.delayed and option.magic.aimed
            if option.harm and not (option.unsafe or lands_later or kind in tried):
                tried.add(kind)
                assert_harm_is_the_mean(game, option)
    assert tried


@pytest.mark.parametrize("status", ["confused", "blind", "paralysed"])
def test_harm_allows_for_stabs(status):
    game = staged("@a")
    give_status(game.world, game.view.foes[0].id, status, 9)
    game.do(Wait(game.hero))
    (blow,) = (o for o in game.options() if o.command == Move(game.hero, COMPASS["e"]))
    assert_harm_is_the_mean(game, blow)


def change_unseen_terrain(world, view):
    """Rock and floor change places, wherever that leaves the hero's sight as it is."""
    grid = world.level.grid
    for cell in sorted(annulus(view.hero.at, 1, 6, SQUARE) - view.known_map.keys()):
        if cell in grid and cell not in world.level.bodies:
            was = grid[cell]
            grid[cell] = "floor" if was.solid else "rock"
            if grid.outlook(view.hero.at).seen != view.outlook.seen:
                grid[cell] = was.id


@each_fight
def test_options_tell_nothing_of_unseen_foes_or_terrain_and_change_nothing(seed, background):
    for game in moments(fight(background, seed), 5):
        state, options = game.state(), game.options()
        assert game.options() == options and game.state() == state
        other, view = game.copy(), game.view
        world = other.world
        change_unseen_terrain(world, view)
        free = [c for c in view.outlook.reach if view.known_map[c] == "floor"]
        if "sees-invisible" not in view.hero.stats.traits:
            for cell in sorted(set(free) - set(world.level.bodies), key=view.distance)[:12:2]:
                world.entities.change(spawn(world, "dummy", cell), Stats, traits=("invisible",))
        settle(world)
        assert other.options() == options


@pytest.mark.parametrize(("spell", "aim"), [("inner-flame", (6, 4)), ("fulminant-prism", (7, 4))])
def test_a_step_into_ones_own_blast_is_unsafe(spell, aim):
    game = staged(field(9, a=(2, 0)))
    game.do(Cast(game.hero, spell, Point(*aim)))
    moves = [option for option in game.options() if isinstance(option.command, Move)]
    asked = [move for move in moves if only(game.copy().do(move.command), Asked)]
    assert {move.to.x for move in asked} == {5}
    assert [move for move in moves if move.unsafe] == asked


def test_harm_allows_for_horns_and_cleaves():
    game = staged("a@b", player={"weapon": "war axe"})
    game.world.entities.change(game.hero, Stats, blows=(Blow(10), Blow(20)))
    game.do(Wait(game.hero))
    (blow,) = (o for o in game.options() if o.command == Move(game.hero, COMPASS["e"]))
    assert len(blow.harm) == 2
    assert_harm_is_the_mean(game, blow)


def test_the_options_of_a_plain_scene():
    game = staged(field(9, a=(1, -3)), player={"spells": ["starburst"]})
    hero, options = game.hero, {option.command: option for option in game.options()}
    steps = {Move(hero, step) for step in COMPASS.values()}
    lines = {
        Cast(hero, "starburst", step=step)
        for step in COMPASS.values()
        if step.x == 1 or abs(1 - step.x) == abs(-3 - step.y)
    }
    assert set(options) == {Wait(hero), *steps, *lines}
    assert {(options[cast].aut, options[cast].mp) for cast in lines} == {(14, 6)}
