"""A caster cannot have everything: spell levels, untrained schools, miscasts and skill targets."""

import pytest
from attrs import evolve

from crawl_py.api import Answer, Cast, Forget, Game, Memorise, SetSkillTarget, Setup, Train
from crawl_py.content.loading import load_content
from crawl_py.crawl.bot.upkeep import Upkeep
from crawl_py.crawl.components import Spellbook, Talent
from crawl_py.crawl.events import Miscast, SkillTargetReached
from crawl_py.crawl.messages.character_sheet import spell_title
from crawl_py.crawl.rules.combat.odds import miscast_chance, percent
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.crawl.rules.hero.growth import free_spell_levels, xp_needed
from crawl_py.engine.components import Health
from crawl_py.engine.events import Refused, Restored
from tests.ui.seat import in_game

CONTENT = load_content()


def grow(game, level):
    share_xp(game.world, "heroes", xp_needed(level) - game.view.character.xp)
    return game.begin()


@pytest.mark.parametrize(("level", "skill", "room"), [(1, 3, 4), (6, 6, 11), (16, 13, 24)])
def test_late_in_the_game_there_is_room_for_six_spells_of_level_four(level, skill, room):
    talent = Talent(skills={"spellcasting": 10 * skill})
    assert free_spell_levels(CONTENT, level, talent, Spellbook()) == room


@pytest.mark.parametrize(("ice", "failure"), [(0, 50), (10, 25), (20, 0)])
def test_no_brilliance_makes_up_for_an_untrained_school(ice, failure):
    talent = Talent(skills={"spellcasting": 270, "conjuration": 270, "ice": ice}, intelligence=40)
    assert percent(miscast_chance(talent, CONTENT.spells["hailstorm"])) == failure


def test_every_kit_is_trained_for_its_own_spells():
    for background in CONTENT.backgrounds.values():
        for kit in background.kits.values():
            for spell in map(CONTENT.spells.__getitem__, kit.spells):
                skills = [kit.skills.get(school, 0) for school in spell.schools]
                assert 2 * min(skills) >= spell.level, (background.id, spell.id)


@pytest.mark.parametrize(("hp", "lost"), [(50, 12), (5, 4), (1, 0)])
def test_a_miscast_costs_what_its_preview_names_and_never_kills(hp, lost):
    game = Game.new(Setup(seed=1, start="nest"))
    game.world.entities.change(game.hero, Talent, penalty=1000)
    game.world.entities.change(game.hero, Health, hp=hp)
    game.begin()
    cost = f": -{lost} HP" if lost else ""
    assert spell_title(game.view, CONTENT.spells["starburst"]) == f"Starburst (100% fail{cost})"
    events = game.do(Cast(game.hero, "starburst", forced=True))
    assert isinstance(events[0], Miscast) and not game.ending
    assert -sum(event.hp for event in events if isinstance(event, Restored)) == lost


def test_a_hero_with_too_many_spells_keeps_them_and_is_asked_before_forgetting():
    game = Game.new(Setup(seed=1))
    book = Spellbook({"a": "magic-dart", "b": "starburst"}, ("foxfire",))
    game.world.entities.put(game.hero, book)
    assert isinstance(game.do(Memorise(game.hero, "foxfire"))[0], Refused)
    game.do(Forget(game.hero, "starburst"))
    assert game.view.question.startswith("Really forget Starburst?")
    game.do(Answer(game.hero, False))
    assert game.view.book == book


def test_the_bot_forgets_what_it_has_outgrown_but_keeps_a_cheap_attack():
    view = Game.new(Setup(seed=1, start="nest")).view
    known = ["knights-darts", "magic-dart", "crossfire", "hailstorm", "mystic-blast", "noxious-bog"]
    book, upkeep = Spellbook(dict(zip("abcdef", known, strict=True)), ("starburst",)), Upkeep()
    forgotten = []
    while isinstance(
        chore := upkeep.chore(evolve(view, book=book, pack=type(view.pack)())), Forget
    ):
        forgotten.append(chore.spell)
        book = evolve(book, memorised={k: s for k, s in book.memorised.items() if s != chore.spell})
    assert chore == Memorise(view.hero.id, "starburst") and "crossfire" not in forgotten
    assert forgotten[:2] == ["knights-darts", "magic-dart"]


def test_a_skill_stops_at_its_target():
    game = Game.new(Setup(seed=1))
    for level in (2, 28, -1):  # Dodging is 2 already.
        assert isinstance(game.do(SetSkillTarget(game.hero, "dodging", level))[0], Refused)
    game.do(SetSkillTarget(game.hero, "ice", 1))
    events = [event for level in range(2, 6) for event in grow(game, level)]
    assert sum(isinstance(event, SkillTargetReached) for event in events) == 1
    ice = game.view.talent.skills["ice"]
    grow(game, 9)
    assert 10 <= ice == game.view.talent.skills["ice"] and not game.view.skill_targets


def test_the_last_skill_trained_goes_on_past_its_target():
    game = Game.new(Setup(seed=1))
    game.do(SetSkillTarget(game.hero, "fire", 1))
    for skill in game.view.training.keys() - {"fire"}:
        game.do(Train(game.hero, skill, 0))
    grow(game, 3)
    assert game.view.training["fire"] == 1 and not game.view.skill_targets


def test_a_target_is_set_on_the_skills_screen(home):
    seat = in_game(home)
    assert "from 2 to 27" in seat.type("m", "=", "a", "1\r")
    assert "Target" in seat.type("2\r") and seat.game.view.skill_targets == {"fighting": 12}
