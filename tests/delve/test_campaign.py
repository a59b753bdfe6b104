"""Whole campaigns: any choices at all, saves, endings, the papers and the bot."""

import json

import pytest
from attrs import evolve
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from crawl_py.cli import main
from crawl_py.core.errors import UserError
from crawl_py.crawl.commands import Wait
from crawl_py.delve import bot_games
from crawl_py.delve.bot import decide
from crawl_py.delve.commands import Choose
from crawl_py.delve.game import Game
from crawl_py.delve.rules import pack
from crawl_py.delve.setup import Recruit, Setup
from crawl_py.delve.tables import effects as fx
from crawl_py.engine.commands import Abandon
from crawl_py.engine.events import Refused
from tests.delve import laws
from tests.delve.stage import CONTENT, Stage, n, reloaded


class AnyCampaign(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 9999), start=st.integers(0, 16))
    def begin(self, seed, start):
        self.game = Game.new(bot_games.series("Test", seed, start + 1)[-1])
        self.decided = set()  # The ids of foes that rolled a reaction, or have only one.

    def take(self, choice):
        if choice.verb == "parley":
            self.decided.add(self.game.play.fight.foe.id)
        assert not any(isinstance(e, Refused) for e in self.game.do(Choose(choice.id)))
        self.check()

    @rule(picks=st.lists(st.integers(0, 99), min_size=6, max_size=6))
    def choose_anything(self, picks):
        """A verb first, so that a long shop does not crowd out the rest."""
        for pick in picks:
            if choices := [c for c in self.game.view.choices if c.verb != "retire"]:
                verbs = list(dict.fromkeys(choice.verb for choice in choices))
                alike = [choice for choice in choices if choice.verb == verbs[pick % len(verbs)]]
                self.take(alike[pick % len(alike)])

    @rule()
    def press_on_and_parley(self):
        for _ in range(8):
            if choices := self.game.view.choices:
                self.take(next((c for c in choices if c.verb == "parley"), choices[0]))

    @precondition(lambda self: not self.game.ending)
    @rule(item=st.sampled_from(list(CONTENT.items)))
    def find_something(self, item):
        pack.add(self.game.play, item, 1500 if item == "gold" else 3)
        self.game.settle()

    @rule()
    def reload(self):
        before, self.game = self.game, reloaded(self.game)
        assert (self.game.state(), self.game.view) == (before.state(), before.view)

    def check(self):
        view, fight = self.game.view, self.game.play.fight
        laws.check(self.game)
        if view.foe and set(view.foe.reactions) == {"fight-to-death"}:
            self.decided.add(fight.foe.id)
        if view.foe and fight.foe.id not in self.decided:
            # One that hated a hero may have killed them before we could look.
            is_avenged = (
                view.foe.reaction == "fight-to-death" and self.game.play.kind(fight.foe).hates
            )
            assert view.foe.reaction is None or is_avenged


TestAnyCampaign = AnyCampaign.TestCase
TestAnyCampaign.settings = settings(max_examples=20, stateful_step_count=20)


def test_saving_and_loading_at_every_choice_changes_nothing():
    setup = Setup(seed=3, level=5, place="abyss")
    whole, broken = Game.new(setup), Game.new(setup)
    while whole.view.dungeons < 2 and not whole.ending:
        command = decide(whole.view)
        assert broken.do(command) == whole.do(command)
        broken = reloaded(broken)
    assert whole.turn > 50
    assert (broken.state(), broken.morgue()) == (whole.state(), whole.morgue())


@pytest.mark.parametrize("command", [Choose("fight"), Choose(""), Wait(0)])
def test_a_refusal_changes_nothing(command):
    game = Game.new(Setup())
    before = game.state()
    assert [type(event) for event in game.do(command)] == [Refused]
    assert game.state() == before


def test_looking_throws_no_dice():
    stage = Stage().meet("goblin")
    before = stage.game.state()
    assert stage.view.choices
    assert stage.game.morgue()
    assert stage.game.state() == before


def test_a_save_that_names_what_the_tables_lack_is_refused():
    game = Game.new(Setup())
    state = game.state()
    state["campaign"]["pack"]["moon-on-a-stick"] = 1
    with pytest.raises(UserError, match="moon-on-a-stick"):
        Game.restore(game.setup, state, game.story())


def test_a_wipe_ends_the_campaign_and_names_the_killer():
    stage = Stage()
    for hero in stage.heroes:
        hero.life = 1
    game = stage.meet(name="grue", attacks=4).dice(1).choose("fight").game
    assert game.fate == "0 dungeons won, wiped out by the grue in the Dungeon"
    assert game.outcome() == {"sc": "0", "ktyp": "mon", "killer": "the grue"}
    assert isinstance(game.do(Abandon(0))[0], Refused)


def test_retiring_after_a_win_is_a_victory_with_its_journal_and_score():
    stage = Stage().meet(name="grue", final=True)
    stage.foe.left = 1
    stage.dice(3).choose("fight")
    game = stage.game
    assert ("boss", "defeated the grue, final boss of the Dungeon.") in game.milestones(
        stage.events
    )
    assert game.is_arrival(stage.choose("leave").events)
    stage.choose("retire")
    assert (game.ending, game.outcome()["sc"], game.standing()["kills"]) == ("won", "110", "1")
    assert (
        "Dungeon 1\n  You have entered the Dungeon.\n  You have defeated the grue" in game.journal()
    )
    assert "A, level 1 warrior\n  Life 7/7, d6, attack +1, defence +2" in game.sheet()
    assert max(map(len, game.morgue().split("\n"))) <= 80
    game.setup = evolve(game.setup, restored=True)
    assert "sc" not in game.outcome()


def test_retiring_with_no_win_is_only_leaving():
    assert Stage(town=True).choose("retire").game.ending == "left"


def test_retainers_alone_are_no_party():
    stage = Stage(level=5, town=True).own(gold=99).choose("hire:porter", "enter:dungeon").dice(6)
    for hero in stage.heroes:
        stage.apply(fx.Hurt(n(99)), to=hero)
    assert stage.game.ending == "died"


def party(*first):
    return (*first, *[Recruit("elf")] * (4 - len(first)))


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        (Setup(level=3), "level 1, 5, 10 or 15"),
        (Setup(place="abys"), "did you mean 'abyss'"),
        (Setup(place="abyss"), "needs a party of level 5"),
        (Setup(party=(Recruit("elf"),)), "4 heroes"),
        (Setup(party=party(Recruit("bard"))), "unknown class 'bard'"),
        (Setup(party=party(Recruit("elf", "A b"))), "bad name"),
        (Setup(party=party(Recruit("elf", "A"), Recruit("elf", "A"))), "one name"),
        (Setup(party=party(Recruit("elf", traits=("blade-dance",)))), "unknown elf trait"),
        (Setup(party=party(Recruit("elf", traits=("hardy", "fleet")))), "1 trait"),
        (Setup(seed=-1), "seed"),
    ],
)
def test_a_bad_setup_is_explained(setup, words):
    with pytest.raises(UserError, match=words):
        Game.new(setup)


def test_chosen_names_and_traits_are_kept_and_the_rest_rolled():
    heroes = Game.new(Setup(party=party(Recruit("halfling", "Bo", ("fleet",))))).view.heroes
    assert (heroes[0].name, heroes[0].traits[0], len(set(heroes[0].traits))) == ("Bo", "fleet", 2)
    assert len({hero.name for hero in heroes}) == 4


def test_the_bot_plays_every_place_at_every_level_that_may_enter(capsys):
    assert main(["bot", "--mode", "delve", "--games", "17", "--jobs", "1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (len(report["starts"]), report["crashes"], report["stalls"]) == (17, 0, 0)
    assert 0 < report["wins"] < 17
    assert len(bot_games.report_lines(report)[0].split("level")) == 5


@pytest.mark.parametrize(
    ("decide", "outcome"), [(lambda view: 1 / 0, "crash"), (lambda view: Choose("dither"), "stall")]
)
def test_the_bot_reports_a_crash_or_a_stall(decide, outcome, monkeypatch, capsys):
    monkeypatch.setitem(bot_games.POLICIES, "full", decide)
    assert main(["bot", "--mode", "delve", "--jobs", "1"]) == 1
    assert f"{outcome} on seed 0" in capsys.readouterr().out


def test_the_idle_policy_takes_the_first_choice_and_another_name_is_refused(capsys):
    arguments = ["bot", "--mode", "delve", "--jobs", "1", "--json", "--policy"]
    game = Game.new(bot_games.series("Bot", 0, 1)[0])
    while not game.ending and not (game.view.stage == "town" and game.view.dungeons):
        game.do(Choose(game.view.choices[0].id))
    assert main([*arguments, "idle"]) == 0
    result = json.loads(capsys.readouterr().out)["results"][0]
    assert (result["turns"], result["fate"]) == (game.turn, game.fate)
    assert main([*arguments, "idel"]) == 2 and "did you mean 'idle'" in capsys.readouterr().err
