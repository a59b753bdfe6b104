"""Words and pictures for the screens, and the errors in data files."""

from pathlib import Path

import pytest
from attrs import evolve

from crawl_py.core.errors import FileError
from crawl_py.expedition.screens.playback import frames
from crawl_py.expedition.tactics.classes import load_class
from crawl_py.expedition.tactics.kinds import DATA, load_kinds
from crawl_py.expedition.tactics.kit import kit_of
from crawl_py.expedition.tactics.narration import narrate
from crawl_py.expedition.tactics.party import set_alarm
from crawl_py.expedition.tactics.plans import aims
from crawl_py.tools.class_reference import reference
from tests.expedition.tactics.field import MAULER, Field


def told(field):
    return [message.text for message in narrate(field.events)]


def test_the_foes_phase_is_told_blow_by_blow():
    assert told(Field("defender", "@..a", a="spider").end()) == [
        "Defender stops the spider.",
        "Defender's sentry attack hits the spider for 3.",
    ]
    assert told(Field("defender", "@a", a="spider").end(2)) == [
        "The spider's bite hits Defender for 2."
    ]
    field = Field("defender", "*.@a", a="skeleton").aim().walk("*")
    assert told(field) == ["Defender breaks away, which takes this turn's ability."]
    assert told(field.end())[0] == "The skeleton's slash hits nothing."


def test_what_happens_out_of_sight_is_not_told():
    assert told(Field("archer", "@.......a*", lit=False).use("longshot", "*")) == [
        "Archer uses Longshot, and nothing is seen to come of it."
    ]


def test_a_fear_or_a_stun_that_fails_is_told():
    assert told(Field("healer", "@e", e="elite-ogre").use("fear", "e")) == [
        "The elite ogre is not afraid."
    ]
    field = Field("defender", "@e", e="elite-ogre", pools={"rage": 5})
    assert told(field.use("stun", "e")) == ["The elite ogre is not stunned."]


def test_like_events_share_a_line_and_a_shield_names_what_hit_it():
    field = Field("healer", "x@a", a="ogre").aim()
    assert told(field.fill(spirit=8).use("shield", "@")) == ["Archer and Healer are shielded."]
    assert told(field.end())[0] == "Archer's shield takes 8 from the ogre's smash."
    field = Field("healer", "x@", pools={"spirit": 4})
    assert told(field.use("renewal", "@")) == ["Healed: Archer 5 and Healer 5."]


def test_a_cause_is_told_before_its_effect():
    assert told(Field("assassin", "x.@.a", a="ogre").use("stealth").end())[:2] == [
        "The ogre runs into Assassin.",
        "Assassin comes out of hiding.",
    ]


def test_the_rest_after_a_battle_is_one_line():
    field = Field("wizard", "@ax", a="spider").set_hp("a", 1)
    set_alarm(field.world, False)
    assert told(field.use("zap", "a"))[1:] == [
        "The spider dies.",
        "The battle is over, and the party binds its wounds.",
    ]


def test_playback_shows_each_step_in_sight_and_a_round_later_the_blow():
    field = Field("archer", "@........m", lit=False, m=evolve(MAULER, speed=9))
    before, foe = field.view.board, field.ids["m"]
    shown = frames(before, field.end().events)
    assert list(dict.fromkeys(frame.units[foe].at.x for frame in shown)) == [6, 5, 4, 3, 2, 1]
    shown = frames(field.view.board, field.end().events)
    assert [frame.numbers for frame in shown if frame.numbers] == [{(0, 0): "-8"}]
    assert shown[-1].units[field.hero].hp == field["@"].hp


def test_playback_does_not_give_a_lurker_away():
    field = Field("archer", "@" + "." * 12 + "a", a="elite-spider")
    assert frames(field.view.board, field.end().events) == []


def test_a_preview_says_what_may_happen():
    field = Field("archer", "@..a.#")
    assert field.plan("longshot", "a").summary(field.ids["a"]) == "5 damage, 5% x2"
    assert (
        field.plan("force-shot", "a").summary(field.ids["a"]) == "7 damage, pushed 1, then 2 damage"
    )
    assert field.plan("rapid-shot", "a").summary(field.ids["a"]) == "3 times 5 damage"


def test_the_first_aim_is_the_most_useful():
    field = Field("wizard", "@..a. ..b.. .x...")
    assert aims(field.view.board, field.hero, "fireball")[0] in ((2, 0), (3, 1))
    field = Field("healer", "@xy").set_hp("@", 120).set_hp("x", 124)
    assert aims(field.view.board, field.hero, "heal")[0] == field.cell("y")


def test_texts_follow_the_upgrades_taken():
    kit = kit_of("wizard", ("zap.damage", "zap.chain"))
    assert kit.describe("zap").startswith("Do 7 damage to a foe within 4. 50% chance to leap")
    offers = {offer.id: offer.text for offer in kit.ability_offers}
    assert (offers["zap.damage"], "zap.chain" in offers) == ("8 damage (up from 7).", False)
    assert (kit.price("zap"), kit_of("summoner").price("magic-wall")) == ("2 Mana", "1 Soul")


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("add = { chain = 50 }", "add = { chian = 50 }", "unknown number 'chian'; did you mean"),
        ("{damage} damage to a foe", "{harm} damage to a foe", "unknown number 'harm'"),
        ("{damage} damage to a foe", "{damage damage to a foe", "description: "),
        ('needs = "square"', 'needs = "cube"', "unknown upgrade 'cube'"),
        ("speed = 7", 'speed = "7"', "speed: expected a whole number"),
    ],
)
def test_a_fault_in_a_class_is_placed(old, new, error, tmp_path):
    path = tmp_path / "wizard.toml"
    path.write_text((DATA / "classes" / "wizard.toml").read_text().replace(old, new))
    with pytest.raises(FileError, match=error) as raised:
        load_class(path)
    assert new in path.read_text().split("\n")[raised.value.line - 1]


def test_a_fault_in_a_kind_is_placed(tmp_path):
    path = tmp_path / "foes.toml"
    path.write_text('[rat]\nglyph = "r"\ncolour = "red"\nhealth = 0\n')
    with pytest.raises(FileError, match=r"foes.toml:4: rat.health: must be from 1"):
        load_kinds(path)


def test_the_class_reference_is_current():
    page = Path(__file__).parents[3] / "docs" / "classes.md"
    assert page.read_text() == reference(), "run `make docs`"
