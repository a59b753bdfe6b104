"""A rule that says what it needs is skipped only while it would do nothing."""

import pytest
from attrs import evolve

from crawl_py.api import Game, Setup
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.commands import Shout, Wait
from crawl_py.crawl.events import Moved
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import who
from crawl_py.engine.needs import needs
from crawl_py.engine.store import Entities
from crawl_py.engine.world import Rulebook


class Cursed:
    pass


def game_with(book):
    game = Game.fight(Setup(name="Ann", seed=1), "Dungeon:1", foes=1)
    game.world.rules = evolve(game.world.rules, book=game.world.rules.book + book)
    return game


@pytest.mark.parametrize("part", ["each_turn", "after_deaths", "wrappers", "reactions"])
def test_a_rule_runs_just_while_its_component_is_on_the_level(part):
    runs = []

    @needs(Cursed)
    def rule(*arguments):
        runs.append(arguments)
        return arguments[0](*arguments[1:]) if part == "wrappers" else None

    game = game_with(Rulebook(**{part: ((Moved, rule) if part == "reactions" else rule,)}))
    world, hero = game.world, game.hero

    def has_run():
        runs.clear()
        world.emit(Moved(who(world, hero), world.at(hero), world.at(hero), "walk"))
        game.do(Wait(hero))
        return bool(runs)

    assert not has_run()
    world.entities.put(hero, Cursed())
    assert has_run()
    world.entities.drop(hero, Cursed)
    assert not has_run()


def test_a_rule_is_due_by_what_the_rules_before_it_have_just_done():
    runs = []

    def curse_or_lift(world):
        runs.append("change")
        if world.entities.has(1, Cursed):
            world.entities.drop(1, Cursed)
        else:
            world.entities.put(1, Cursed())

    before = needs(Cursed)(lambda _: runs.append("before"))
    after = needs(Cursed)(lambda _: runs.append("after"))
    game = game_with(Rulebook(each_turn=(before, curse_or_lift, after)))
    game.do(Wait(game.hero))
    game.do(Wait(game.hero))
    assert runs == ["change", "after", "before", "change"]


def test_a_wrapper_for_one_command_sees_no_other():
    seen = []

    @needs(Wait)
    def wrapper(handler, world, command):
        seen.append(type(command))
        return handler(world, command)

    game = game_with(Rulebook(wrappers=(wrapper,)))
    game.do(Shout(game.hero))
    game.do(Wait(game.hero))
    assert seen == [Wait]


def test_a_type_is_present_until_its_last_component_goes():
    entities = Entities()
    entities.put(1, Health(1, 1), Cursed())
    entities.put(2, Health(1, 1))
    entities.remove(1)
    assert entities.present == entities.copy().present == {Health}
    entities.drop(2, Health)
    assert not entities.present


def never_skipped(rule):
    if any(issubclass(kind, Command) for kind in getattr(rule, "needs", ())):
        return rule
    return lambda *arguments: rule(*arguments)


@pytest.mark.parametrize("background", ["fighter", "conjurer"])
def test_a_fight_with_the_hellspider_is_the_same_if_no_rule_is_skipped(background):
    game = Game.boss_fight(Setup(name="Ann", seed=1, background=background))
    twin, book, bot = game.copy(), game.world.rules.book, Bot(POLICIES[DEFAULT_POLICY])
    book = evolve(
        book,
        wrappers=tuple(map(never_skipped, book.wrappers)),
        each_turn=tuple(map(never_skipped, book.each_turn)),
        after_deaths=tuple(map(never_skipped, book.after_deaths)),
        reactions=tuple((kind, never_skipped(react)) for kind, react in book.reactions),
    )
    twin.world.rules = evolve(twin.world.rules, book=book)
    while not game.ending and game.turn < 25:
        command = bot.choose(game.view)
        assert game.do(command) == twin.do(command)
    assert game.turn > 5 and game.state() == twin.state()
