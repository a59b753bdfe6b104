import re
from itertools import combinations

import pytest
from attrs import evolve

from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Mana
from crawl_py.crawl.game import Game
from crawl_py.crawl.rules.combat.damage import recover
from crawl_py.crawl.screens.first_hints import guide
from crawl_py.crawl.screens.first_hints.at_peace import AT_PEACE, sources_of
from crawl_py.crawl.screens.first_hints.moment import Moment
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.crawl.setup import Setup
from crawl_py.geometry.point import Point
from crawl_py.ui.app import App
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.options import Options
from crawl_py.ui.wide_letters import text_of
from tests.stage import CHASER, staged
from tests.ui.seat import in_game

POTIONS = ["potion-of-curing", "potion-of-magic", "potion-of-heal-wounds"]
CASTER = {"spells": ["crossfire"], "potions": POTIONS, "damage": 1}
ROOM = ".....\n.@.a.\n....."
OWN_ATTACKS = {
    "conjurer": "Knight's Darts", "fire-elementalist": "Foxfire", "venom-mage": "Venom Spray",
    "ice-elementalist": "Ice Splinters", "air-elementalist": "Forked Spark", "warper": "Repulse",
    "earth-elementalist": "Rockfall", "necromancer": "Grave Hands", "enchanter": "Mind Spike",
    "summoner": "Rat Swarm", "fighter": "Circling Cut", "hunter": "Parting Shot", "brigand": "Slip",
    "lancer": "Long Thrust", "reaver": "Passing Sweep", "earthshaker": "Shove",
}  # fmt: skip


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The pupil takes `pace` seconds between one look at the clock and the next."""

    class Clock:
        now, pace = 0, 5

        def __call__(self):
            self.now += self.pace
            return self.now

    monkeypatch.setattr(guide, "monotonic", clock := Clock())
    return clock


class Pupil:
    """Plays any game with hints, and reads the screen after each key."""

    def __init__(self, home, game, **options):
        self.app, self.game = App(home, Options(animations=False, **options)), game
        self.app.resize(80, 24)
        show_game(self.app, game)
        self.play = self.app.screens[-1]
        self.play.guide = guide.Guide(self.app, self.play.macro_player)
        self._read()

    def _read(self):
        self.text = " ".join(" ".join(map(text_of, self.app.draw().ch.tolist())).split())
        self.hint = self.text.partition("turns hints off ── ")[2]

    def press(self, *keys):
        for key in keys:
            self.app.press(key)
            self.app.hurry()
            self._read()
        return self.hint


def pupil(home, picture=ROOM, player=CASTER, a=CHASER, **options):
    return Pupil(home, staged(picture, player=player, a=a), **options)


def has_seen(home, *hints):
    home.mkdir()
    (home / "hints.txt").write_text("\n".join(["crawl-py-hints 1", *hints]))


@pytest.mark.parametrize(("background", "attack"), OWN_ATTACKS.items())
def test_the_first_foe_brings_the_keys_of_the_hero_s_own_attack(home, background, attack):
    ann = Pupil(home, Game.fight(Setup(background=background), "D:1", 1))
    assert attack in ann.hint
    if casting := re.search(r"Press (\w), then (\w),", ann.hint):
        assert not re.search("Tab|dagger|rapier|strike", ann.text.partition("Hint")[2])
    ann.press(*(casting.groups() if casting else "v"))
    assert re.search(rf"{attack}[^:]*: .*Esc", ann.text)


def test_the_first_stride_is_led_key_by_key(home):
    ann = pupil(home, "...a.\n.....\n..@..\n.....\n...a.")
    assert "Press Right to try the best, which hits 2 foes" in ann.press("z", "a")
    assert "Press Right" in ann.press("escape", "z", "a")
    assert "Press f to stride" in ann.press("right")
    ann.press("f")
    assert ann.game.view.hero.at == Point(3, 2)
    assert all(foe.hp < foe.max_hp for foe in ann.game.view.foes)


def test_the_step_that_a_mark_s_hint_names_dodges_it(home):
    ann = pupil(home, "#####\n#.@.a\n##.##", a={**CHASER, "marks": "thrust"})
    assert "The chaser will strike the marked cells" in ann.hint
    assert "Press Escape and step off" in ann.press("z", "a")
    assert "Down steps south" in ann.press("escape")
    assert "marked cells (x)" not in ann.press("down")
    assert ann.game.view.hero.hp == ann.game.view.hero.max_hp


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ({"hp": 40, "hp_percent": 40}, "q, then e, drinks your potion of heal wounds"),
        ({"mp": 2}, "q, then d, drinks your potion of magic"),
        ({"hp": 40, "hp_percent": 40, "potions": POTIONS[:1]}, "then c, drinks your potion of cur"),
        ({"hp": 40, "hp_percent": 40, "potions": []}, "nothing to heal you"),
        ({"mp": 2, "potions": []}, "Until then, fight by hand: Tab is a plain blow"),
    ],
)
def test_a_need_names_the_potion_that_the_hero_has(home, lack, words):
    assert words in pupil(home, player=CASTER | lack).hint


@pytest.mark.parametrize(("picture", "is_warned"), [("a@a", True), ("a@.a", False)])
def test_two_foes_alongside_bring_the_warning_earlier(home, picture, is_warned):
    ann = pupil(home, picture, CASTER | {"hp": 30, "hp_percent": 60}, a={})
    assert ("badly hurt" in ann.hint) == is_warned


def test_the_stride_that_a_mark_s_hint_names_dodges_it_and_hits(home):
    ann = pupil(home, ".....\n..@a.\n.....", a={**CHASER, "marks": "thrust"})
    key = re.search(r"Press (\w+) to try attacking from a clear cell", ann.press("z", "a"))[1]
    ann.press(key.lower(), "f")
    hero, (foe,) = ann.game.view.hero, ann.game.view.foes
    assert hero.hp == hero.max_hp and foe.hp < foe.max_hp


def test_a_heavy_blow_brings_the_warning_while_over_half_is_left(home):
    has_seen(home, "first-spell")
    ann = pupil(home, "@a", CASTER | {"hp": 3})
    assert "badly hurt" in ann.press(".") and ann.game.view.hero.hp == 2


def test_low_health_is_told_in_a_preview_too_and_until_the_hero_heals(home):
    ann = pupil(home, player=CASTER | {"hp": 400, "hp_percent": 10}, a={})
    assert "Press Escape, and drink" in ann.press("z", "a")
    assert "q, then e, drinks" in ann.press("escape")
    assert "badly hurt" not in ann.press("q", "e") and ann.game.view.hero.hp < 200


def test_a_caster_with_no_magic_and_no_potion_left_is_sent_to_the_weapon(home):
    has_seen(home, "no-magic")
    ann = pupil(home, player=CASTER | {"mp": 2, "potions": [], "weapon": "dagger"}, a={})
    assert "v previews Slip" in ann.hint
    ann.press("v")
    assert "Slip: " in ann.text


def test_the_hint_tells_truly_how_fast_magic_returns(home):
    game = Game.fight(Setup(background="conjurer"), "D:1", 1)
    game.world.entities.change(game.hero, Mana, mp=0, maximum=100)
    game.do(Wait(game.hero))
    game.world.entities.change(game.hero, Mana, mp=0)
    turns = int(re.search(r"regain 1 MP in (\d+) turns", Pupil(home, game).hint)[1])
    recover(game.world, game.hero, 0, 10 * turns)
    assert 9 <= game.world.entities.get(game.hero, Mana).mp <= 11


def test_a_refusal_that_names_a_rebound_key_is_put_right(home):
    ann = pupil(home, "@.", keys={("game", "o"): ".", ("game", "ctrl-d"): "o"}, hints=False)
    ann.press("tab")
    assert "o explores. With your keys, press Ctrl-D for o." in ann.text
    ann.press("l")
    assert "With your keys" not in ann.text


@pytest.mark.parametrize(
    ("advice", "key"),
    [
        ("You are too confused. Drink curing (q).", "q"),
        ("You can choose a refinement. Press +.", "+"),
        ("Your pack is full. Drop something with d.", "d"),
        ("No foe is in reach. Tab closes in.", "Tab"),
        ("X, then E, finds it.", "X"),
        ("You now have a scroll (d).", ""),
        ("A rat comes into view. You hit it with a dagger.", ""),
    ],
)
def test_only_the_keys_in_advice_are_put_right(advice, key):
    taken = KeyNames({}, macros=["q", "+", "d", "tab", "X", "A", "a"])
    assert re.findall(r" for (\S+)\.$", taken.corrections([advice])) == [key] * bool(key)


def test_hints_name_the_keys_as_they_are_rebound(home):
    keys = {("game", "q"): "o", ("game", "ctrl-d"): "q", ("game", "|"): "&"}
    ann = pupil(home, player=CASTER | {"hp": 40, "hp_percent": 40}, keys=keys)
    assert "Ctrl-D, then e, drinks" in ann.hint and "| turns hints off" in ann.text
    ann.press("ctrl-d", "e")
    assert ann.game.view.hero.hp > 16


def test_a_caster_who_swings_is_sent_back_to_spells(home):
    has_seen(home, "first-spell")
    ann = pupil(home, ".....\n.@..a\n.....", CASTER | {"weapon": "spear"})
    for _ in range(3):
        ann.press("tab")
        assert "v previews" not in ann.text and "With v" not in ann.text
    assert "Press z, then a, to see whom Crossfire" in ann.hint


def test_a_foe_that_turns_wary_is_explained(home):
    troll = {"monster": "troll", "hp": 900, "traits": ["stationary"]}
    game = staged("a.\nb@\n..", player={"weapon": "long sword", "spells": []}, a=troll, b=troll)
    has_seen(home, "lunge")
    ann = Pupil(home, game)
    assert "wary" not in ann.hint
    assert "left the troll wary" in ann.press("v", "up", "f")


def test_stairs_are_explained_underfoot(home):
    has_seen(home, "explore")
    ann = pupil(home, "@>")
    assert "Press > to take them" in ann.press("l")


def test_an_altar_is_explained_when_found_and_then_underfoot(home):
    has_seen(home, "explore")
    ann = pupil(home, "@+.")
    god = next(iter(ann.game.view.content.gods.values()))
    ann.game.world.level.grid[Point(2, 0)] = god.altar
    assert f"There, > tells what {god.name} offers" in ann.press("l")
    assert f"> tells what {god.name} gives and asks" in ann.press("l", "l")
    ann.press(">")
    assert ann.app.screens[-1] is not ann.play and god.name in ann.text


def test_a_calm_moment_brings_what_the_hero_is_waiting_for():
    view, keys = Game.new(Setup(background="conjurer", seed=1)).view, KeyNames({})
    changes = {
        "shop": {"wares": ()},
        "rest": {"mana": evolve(view.mana, mp=0)},
        "memorise": {"character": evolve(view.character, level=2)},
        "refinement": {"refinements": evolve(view.refinements, offer=("long-leap",))},
    }
    for (name, change), key in zip(changes.items(), ">5M+", strict=True):
        assert not AT_PEACE[name](Moment(view, keys))
        assert f" {key} " in AT_PEACE[name](Moment(evolve(view, **change), keys))


def test_a_hint_outlasts_other_keys_but_not_for_ever_and_comes_once(home):
    ann = pupil(home, a={})
    assert "A foe!" in ann.press("i", "escape", *"....")
    assert not ann.press(*"....")
    assert not pupil(home, a={}).hint


def test_a_hint_that_was_gone_in_a_glance_comes_once_more(home, clock):
    clock.pace, ann = 0, pupil(home, a={})
    assert "A foe!" in ann.press(*"zaf.")
    assert not ann.press(*"zaf.")


def test_one_key_turns_hints_off_for_good_and_then_resets_them(home):
    ann = pupil(home)
    assert not ann.press("&") and "& brings them all back" in ann.text
    again = pupil(home, player=CASTER | {"mp": 0})
    assert not again.hint
    assert "out of magic" in again.press("&")
    assert "A foe!" in pupil(home).hint
    assert not pupil(home / "other", hints=False).hint


def test_damage_to_the_file_costs_only_its_lines(home):
    home.mkdir()
    (home / "hints.txt").write_bytes(b"\xff\x00\nfirst-spell\nno-ma\xfe")
    assert not pupil(home).hint
    assert "out of magic" in pupil(home, player=CASTER | {"mp": 0}).hint
    assert (home / "hints.txt").read_text() == "crawl-py-hints 1\nfirst-spell\nno-magic\n"


def test_hints_work_without_their_file(home):
    (home / "hints.txt").mkdir(parents=True)
    ann = pupil(home)
    assert "A foe!" in ann.hint
    assert not ann.press("&") and "cannot be written" in ann.text


def test_a_screen_reader_is_given_the_hint_as_a_line(home):
    assert "Hint: A foe! Press z, then a," in pupil(home, screen_reader=True).text


def test_hints_take_no_key_and_change_nothing_that_is_stored(home):
    seats = [in_game(home / str(on), Options(hints=on)) for on in (True, False)]
    assert ["You are the @" in seat.text for seat in seats] == [True, False]
    for seat in seats:
        seat.type(*"oozaf")
    hinted, plain = (seat.game for seat in seats)
    assert hinted.turn == plain.turn > 0 and hinted.story() == plain.story()


def test_the_same_sources_make_the_same_hints_due():
    """The guide rests on this when it skips the rules."""
    game, bot = Game.new(Setup(background="conjurer", seed=3)), Bot(POLICIES[DEFAULT_POLICY])
    moments = []
    for _ in range(120):
        now = Moment(game.view, KeyNames({}))
        due = {name for name, wording in AT_PEACE.items() if wording(now)}
        moments.append((sources_of(game.view, ()), due))
        game.do(bot.choose(game.view))
    alike = [(a, b) for (one, a), (other, b) in combinations(moments, 2) if one == other]
    assert alike and all(a == b for a, b in alike)
