"""Refinements: when they are offered, what taking one does, and that each does as it says."""

import json

import pytest

from crawl_py.api import Cast, Forget, Game, Memorise, Point, Refine, Setup, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.plain import plain, to_json
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.boss_fights import boss_world
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.cast_value import worth_of
from crawl_py.crawl.bot.policy import POLICIES, Policy
from crawl_py.crawl.bot.refining import choose_refinement
from crawl_py.crawl.components import Character, Refinements
from crawl_py.crawl.events import RefinementsOffered
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.crawl.rules.hero.growth import xp_needed
from crawl_py.crawl.rules.hero.refining import draw_offer
from crawl_py.engine.events import Refused
from crawl_py.engine.saving import dump_world
from tests.stage import CHASER, drawn, field, run, staged, victims

CONTENT = load_content()


def grown(level, background="conjurer", seed=1):
    game = Game.new(Setup(seed=seed, background=background))
    share_xp(game.world, "heroes", xp_needed(level))
    game.begin()
    return game


def restored(game):
    state = json.loads(to_json(dump_world(game.world)))
    return Game.restore(game.setup, state, plain(game.chronicle))


def offering(game, *offer):
    game.world.entities.put(game.hero, Refinements(game.view.refinements.taken, offer))
    game.begin()
    return game


def test_every_starting_spell_and_technique_has_three_and_some_that_exclude():
    kits = (background.kits["dungeon"] for background in CONTENT.backgrounds.values())
    everything = CONTENT.refinements.values()
    assert len(everything) >= 90
    for subject in {spell for kit in kits for spell in kit.spells} | set(CONTENT.techniques):
        own = [each for each in everything if each.subjects == (subject,)]
        assert len(own) >= 3, subject
        assert any(one.clashes_with(other) for one in own for other in own), subject


@pytest.mark.parametrize(("level", "choices"), [(1, 0), (2, 1), (3, 1), (7, 3)])
def test_every_second_level_brings_a_choice(level, choices):
    game = grown(level, "fighter")
    while offer := game.view.refinements.offer:
        assert len(set(offer)) == 3
        game.do(Refine(game.hero, offer[0]))
    assert len(game.view.refinements.taken) == choices and game.turn == 0


@pytest.mark.parametrize("background", CONTENT.backgrounds)
def test_offers_are_for_what_the_hero_has_and_never_for_what_is_ruled_out(background):
    game = Game.new(Setup(seed=2, background=background, start="nest"))
    view, taken = game.view, []
    skills = {
        k.weapon.skill for i in view.pack.items.values() if (k := CONTENT.items[i.kind]).weapon
    }
    own = {*view.spells.values(), *view.library, *skills}
    while offer := [CONTENT.refinements[each] for each in game.view.refinements.offer]:
        assert all(own.intersection(each.subjects) for each in offer)
        assert not any(each == old or each.clashes_with(old) for each in offer for old in taken)
        taken.append(offer[-1])
        game.do(Refine(game.hero, offer[-1].id))
    assert len(taken) == 7


def test_nothing_rerolls_an_offer_but_another_seed():
    game = grown(2)
    offer = game.view.refinements.offer
    for command in (Wait(game.hero), Forget(game.hero, "magic-dart"), Memorise(game.hero, "blink")):
        game.do(command)
    assert game.view.refinements.offer == restored(game).view.refinements.offer == offer
    assert game.copy(seed=9).view.refinements.offer == grown(2).view.refinements.offer == offer
    assert len({grown(2, seed=seed).view.refinements.offer for seed in (2, 3, 4)}) > 1


def test_a_choice_with_nothing_to_offer_waits_for_a_spell():
    game = grown(4)
    book, entities = game.view.book, game.world.entities
    entities.put(game.hero, type(book)({"a": "blink"}), Refinements())
    game = restored(game)
    assert not game.view.refinements.offer
    game.world.entities.change(game.hero, type(book), library=("crossfire",))
    events = game.do(Memorise(game.hero, "crossfire"))
    (offered,) = (event for event in events if isinstance(event, RefinementsOffered))
    assert [CONTENT.refinements[each].spell for each in offered.refinements] == ["crossfire"] * 3


def test_only_what_is_on_offer_can_be_taken():
    game = offering(grown(2), "castling")
    for name in ("long-leap", "no-such-thing"):
        assert isinstance(game.do(Refine(game.hero, name))[0], Refused)
    game.do(Refine(game.hero, "castling"))
    assert isinstance(game.do(Refine(game.hero, "castling"))[0], Refused)
    assert "Castling (Knight's Darts): The darts also strike" in game.morgue()
    assert "Refined Knight's Darts with Castling." in game.morgue()


def test_a_game_saved_with_no_refinements_is_offered_all_that_it_has_earned():
    game = grown(6, "reaver")
    game.world.entities.drop(game.hero, Refinements)
    game = restored(game)
    for _ in range(3):
        game.do(Refine(game.hero, game.view.refinements.offer[0]))
    assert not game.view.refinements.offer


def refined(*ids, **player):
    return {"player": {"refinements": ids, **player}}


def test_knights_star_trades_the_diagonals_for_the_knights_moves():
    picture = field(13, a=(1, -2), b=(2, -4), c=(3, 3), d=(0, 5))
    assert victims(picture, "starburst") == "cd"
    assert victims(picture, "starburst", **refined("knights-star")) == "abd"


def test_rebounding_rays_hit_a_foe_by_a_wall_twice_and_never_the_caster():
    log = run("#a@....b..", "cast starburst", **refined("rebounding-rays"))
    assert [wound["target"] for wound in log.of("damage")].count("a") == 2
    assert log.hurt() == "ab"


def test_the_eye_of_hailstorm_slows_but_does_not_hurt():
    log = run(field(9, a=(1, 0), b=(2, 0)), "cast hailstorm", **refined("still-eye"))
    assert log.hurt() == "b"
    assert (log.actor("a")["statuses"], log.actor("b")["statuses"]) == (["slow"], [])


def test_wisps_carry_the_refined_spell():
    log = run(field(9, a=(2, 0)), "cast foxfire", **refined("ember-wisps"))
    assert [cloud["at"] for cloud in log.state["clouds"]] == [[6, 4]]


def test_the_bog_pulls():
    log = run(field(13, a=(4, 0)), "cast noxious-bog", **refined("undertow"))
    assert log.actor("a")["at"] == [8, 6] and log.actor("@")["statuses"] == ["bog-trail"]


def test_the_order_of_taking_makes_no_difference():
    ids = "solar-wind", "corona", "dwarf-star"
    spell = CONTENT.refined(ids).spells["starburst"]
    assert spell == CONTENT.refined(ids[::-1]).spells["starburst"] and spell.name == "Starburst+++"


def test_options_follow_and_an_aimed_spell_can_come_to_stride():
    def casts(*ids):
        game = staged(field(11, a=(3, 1)), **refined(*ids, spells=["magic-dart"]))
        return [o.command for o in game.options() if isinstance(o.command, Cast)]

    assert (len(casts()), len(casts("seeking-dart"))) == (1, 9)


def test_a_monster_casts_the_plain_spell():
    caster = next(kind for kind in CONTENT.monsters.values() if kind.spells == ("shock",))
    player = refined("galvanic-kick", hp=100_000)
    log = run(field(15, a=(3, 0)), "wait 30", a={"monster": caster.id}, **player)
    assert log.of("damage", cause="shock", target="@") and not log.of("move", actor="@")


def technique(weapon, refinement, picture, **legend):
    return run(picture, "technique n", **refined(refinement, weapon=weapon), **legend)


def test_a_technique_takes_its_new_picture():
    log = technique("war axe", "long-sweep", field(5, a=(1, -1)))
    cells = log.of("technique")[0]["cells"]
    assert drawn(cells, 5) == [".....", "##.##", "..@..", ".....", "....."]


def test_a_status_goes_only_to_strong_cells_and_so_never_to_one_who_parries():
    log = technique("long sword", "cut-the-straps", field(7, a=(-1, -1), b=(1, -1)))
    assert [log.actor(foe)["statuses"] for foe in "ab"] == [["sundered"], []]
    log = technique("long sword", "cut-the-straps", field(7, a=(-1, -1)))
    assert log.hurt() == "a" and log.actor("a")["statuses"] == []


@pytest.mark.parametrize(("foes", "gained"), [({}, []), ({"b": (1, -1)}, ["braced"])])
def test_the_wielder_gains_only_by_striking_several(foes, gained):
    log = technique("war axe", "shoulder-in", field(7, a=(-1, -1), **foes))
    assert log.actor("@")["statuses"] == gained


@pytest.mark.parametrize(
    ("refinement", "picture", "is_strong"),
    [  # After the step north, `b` is on the weak backhand.
        ("back-to-the-wall", ".....\n.a.b#\n..@..", True),
        ("back-to-the-wall", "...#.\n.a.b.\n..@..", False),
        ("no-room-to-dodge", "....c\n.a.bd\n..@..", True),
        ("no-room-to-dodge", ".....\n.a.bd\n..@..", False),
    ],
)
def test_an_opening_makes_a_weak_cell_strong(refinement, picture, is_strong):
    log = technique("long sword", refinement, picture)
    assert ([3, 1] in log.of("technique")[0]["strong"]) == is_strong


def test_a_foe_that_gives_an_opening_cannot_parry():
    for picture, is_parried in ((".....\n...a#\n..@..", False), (".....\n...a.\n..@..", True)):
        (used,) = technique("long sword", "back-to-the-wall", picture).of("technique")
        assert ([3, 1] not in used["strong"]) == bool(used["parried_by"]) == is_parried


def test_added_cells_join_whichever_picture_the_technique_has():
    def cells(*ids):
        player = refined(*ids, weapon="war axe")
        log = run(field(7, a=(1, -1)), "technique n", **player)
        return drawn(log.of("technique")[0]["cells"], 7)[1:5]

    assert cells("mule-kick") == [".......", "..#.#..", "..#@#..", "...#..."]
    assert cells("mule-kick", "long-sweep") == [".......", ".##.##.", "...@...", "...#..."]


def test_cells_that_the_technique_has_already_are_not_offered():
    game = grown(4, "brigand")
    others = CONTENT.refinements_open(("twin-daggers",))
    assert "elbow-room" in {each.id for each in others}
    for seed in range(40):
        game.world.seed = seed
        game.world.entities.put(game.hero, Refinements(("twin-daggers",)))
        assert draw_offer(game.world, game.hero)
        assert "elbow-room" not in game.world.entities.get(game.hero, Refinements).offer


def test_a_unique_is_pinned_a_third_as_often():
    def pins(seed, **foe):
        log = run("@a", "cast freeze at 1,0", seed=seed, a=foe, **refined("frozen-feet"))
        return log.actor("a")["statuses"] == ["pinned"]

    assert all(pins(seed) for seed in range(5))
    assert 4 <= sum(pins(seed, traits=["unchanging"]) for seed in range(30)) <= 16


def test_uniques_resist_whatever_a_refinement_does_to_disable_them():
    for each in CONTENT.refinements.values():
        for effect in (*each.before, *each.after, each.inflicts):
            if getattr(effect, "status", "") in ("pinned", "slow", "blind", "confused", "afraid"):
                assert effect.uniques_resist, each.id


@pytest.mark.parametrize("background", CONTENT.backgrounds)
def test_a_kit_fits_its_spell_levels(background):
    for start in ("dungeon", "nest"):
        kit = CONTENT.backgrounds[background].kits[start]
        room = 2 + kit.level + kit.skills.get("spellcasting", 0) // 2
        assert sum(CONTENT.spells[spell].level for spell in kit.spells) <= room


def test_the_hero_of_a_boss_fight_has_the_refinements_of_its_level_by_its_seed():
    def hero(seed):
        world, hero = boss_world(CONTENT, Setup(seed=seed, background="reaver"), 1, wands=False)
        return world.entities.get(hero, Character).level, world.entities.get(hero, Refinements)

    level, own = hero(1)
    assert (len(own.taken), own.offer) == (level // 2, ())
    assert hero(1)[1] == own != hero(2)[1]


def test_a_tripwire_pins_the_foe_that_follows():
    picture = "#.#\n#.#\n#@#\n#a#"
    log = run(picture, "technique n", **refined("tripwire", weapon="shortbow"), a=CHASER)
    assert log.actor("a")["at"] == [1, 2] and log.actor("a")["statuses"] == ["pinned"]


def test_a_spell_cannot_be_refined_while_its_charge_is_waiting(tmp_path):
    (tmp_path / "refinements.toml").write_text(
        '[slow-roof]\ndescription = "Later."\nspell = "cave-in"\ncharge = 2\n'
    )
    game = Game.new(Setup(seed=1, content=(str(tmp_path),)))
    game.world.entities.change(game.hero, type(game.view.book), memorised={"a": "cave-in"})
    game.world.entities.change(game.hero, type(game.view.talent), fixed_power=10)
    offering(game, "slow-roof").do(
        Cast(game.hero, "cave-in", game.view.hero.at.plus(Point(0, 1)), True)
    )
    assert game.do(Refine(game.hero, "slow-roof"))[0].reason.endswith("until Cave-in has fallen.")


def test_the_bot_prefers_a_gain_to_a_spell_that_it_does_not_use():
    game = offering(grown(2), "corona", "castling", "moraine")
    assert Bot().choose(game.view) == Refine(game.hero, "castling")
    assert not isinstance(Bot(POLICIES["unrefined"]).choose(game.view), Refine)


def test_the_bot_prefers_a_gain_to_the_spell_that_it_will_keep():
    game = Game.new(Setup(seed=1, start="nest"))
    offering(game, "long-leap", "dwarf-star", "seeking-dart")
    assert choose_refinement(game.view, Policy()) == Refine(game.hero, "dwarf-star")


def test_the_bot_throws_a_foe_at_a_wall_sooner_than_into_the_open():
    def worth(picture):
        view = staged(picture, player={"spells": ["repulse"]}).view
        (cast,) = Options(view).casts(CONTENT.spells["repulse"], with_strides=False)
        return worth_of(view, cast)

    assert worth("@.a#..") > worth("@.a...")


def test_the_dabbling_bot_takes_any():
    game, places = grown(2), set()
    ids = list(CONTENT.refinements)
    for offer in zip(ids[:20], ids[20:], ids[40:], strict=False):
        choice = Bot(POLICIES["dabbling"]).choose(offering(game, *offer).view)
        places.add(offer.index(choice.refinement))
    assert places == {0, 1, 2}
