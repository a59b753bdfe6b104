import random
import re
from functools import cache

import numpy as np
import pytest
from attrs import evolve

from crawl_py.core.errors import UserError
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.crawl.screens.play import Play
from crawl_py.engine.modes import game_type
from crawl_py.frontends.capabilities import colours_for, has_unicode
from crawl_py.menu.title import launch, launch_party
from crawl_py.storage.slot import Slot
from tests.crawl.rules.items.kit import give
from tests.stage import ALLY, CHASER, field
from tests.ui.seat import Seat, in_game, in_scene

ESC = "\x1b"


def cast_keys(seat, spell):
    """z, and the spell's letter."""
    book = seat.app.screens[0].view.book
    return "z" + next(key for key, known in book.memorised.items() if known == spell)


def test_the_main_screen_s_layout(home):
    seat = in_game(home)
    panel = [row[37:] for row in seat.screen.display]
    assert seat.cell(0).data == "@"
    assert re.match(r" Health: (\d+)/\1 ", panel[1]) and re.match(r" Magic: (\d+)/\1 ", panel[2])
    assert {seat.screen.buffer[1][x].bg for x in range(37, 80)} == {"00875f"}  # A full, solid bar.
    for label in (
        "AC: 4",
        "EV: ",
        "XL: 1",
        "Place: Dungeon:1",
        "Time: 0.0",
        "dagger",
        "Cast: ",
    ):
        assert label in "\n".join(panel[:17])
    assert seat.screen.display[17].startswith("Welcome, Ann.")


def test_the_menu_leads_to_a_game_and_lists_it_next_time(home):
    def menu():
        return Seat(home, lambda app: launch(app, PartialSetup()))

    seat = menu()
    assert "bad name" in seat.type("n", "c", "a/b\r").lower()
    assert "a the Human Ice Elementalist" in seat.type("\x7f\x7f\r")
    seat.type(".", "S", "y")
    assert seat.app.done
    assert "Time: 1.0" in menu().type("\r")


@pytest.mark.parametrize(
    "start",
    [
        lambda app: launch(app, PartialSetup(name="Del"), "crawl"),
        lambda app: launch(app, PartialSetup(name="Del", background="fighter")),
        lambda app: launch(app, PartialSetup(name="Del", start="nest")),
        lambda app: launch_party(app, "expedition", "Del", None),
    ],
)
def test_flags_for_one_mode_do_not_resume_a_game_of_another(home, start):
    Slot.open(home, "Del", game_type("delve").setup_type(name="Del", seed=1)).release()
    with pytest.raises(UserError, match=r"Del has a saved Delve game\. Give only --name"):
        Seat(home, start)
    assert "Welcome back, Del" in Seat(home, lambda app: launch(app, PartialSetup(name="Del"))).text


def test_the_offer_for_a_damaged_journal_says_that_turns_are_lost(home):
    seat = in_game(home)
    seat.type(".", ".", ".")
    seat.app.slot.release()
    journal = home / "saves" / "Ann.journal"
    *sound, middle, last = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join([*sound, middle.swapcase(), last]))
    seat = in_game(home)
    assert "Any turns after that are lost." in seat.text
    assert "Time: 1.0" in seat.type("r")


def test_the_morgue_names_skills_as_the_screen_does(home):
    seat = in_game(home, background="fighter")
    assert "Long Blades" in seat.type("m") and "  Long Blades\n" in seat.game.morgue()


@pytest.mark.parametrize("keys", ["l", "6", "\x1b[C", "\x1bOC", "\x1bOv"])
def test_every_way_to_step_east(home, keys):
    seat = in_scene(home, "@.~")
    assert "Time: 1.0" in seat.type(keys)
    assert seat.map_row() == ".@~"


def test_remembered_cells_are_dim(home):
    seat = in_scene(home, "@" + "." * 12)
    seat.type("L")
    assert seat.cell(-7).fg != seat.cell(-8).fg == "5f5f87"


def test_a_preview_shows_its_shape_and_sums_it_up(home):
    seat = in_scene(home, field(9, a=(1, 0), b=(3, 0)), seat={"colours": "none"})
    text = seat.type(cast_keys(seat, "hailstorm"))
    assert seat.map_row() == ".:%1@a%b."
    assert seat.cell(3).underscore and not seat.cell(1).underscore
    assert re.search(r"Hits dummy \(\d+-\d+\); (\w+ly; )?dummy too close\.", text)
    assert "Time: 0.0" in seat.type(ESC) and "Hits" not in seat.text


def test_a_cast_can_be_typed_in_one_burst_and_repeated(home):
    seat = in_scene(home, "@..a")
    assert re.search(r"Magic Dart hits the dummy for \d", seat.type("zaf"))
    assert "Magic: 997/1000" in seat.type("z.f", "p")


def test_z_refuses_for_free_with_nobody_in_reach_and_capital_z_does_not(home):
    seat = in_scene(home, "@a", a={"asleep": True})
    keys = cast_keys(seat, "hailstorm")
    assert "No foe is in reach of Hailstorm" in seat.type(keys)
    assert "Magic: 996/1000" in seat.type("Z" + keys[1], "f")


def test_aiming_starts_where_it_spares_the_caster(home):
    seat = in_scene(home, field(9, a=(1, 0), b=(-3, 0)))
    assert "YOU" not in seat.type(cast_keys(seat, "fireball"))
    assert "Health: 1000/1000" in seat.type("f")


def test_plus_cycles_the_targets(home):
    seat = in_scene(home, "b...@.a")
    seat.type("za+f")
    assert "a dummy ===== 1000/" in seat.text and "b dummy ===== 1000/" not in seat.text


def test_hurting_an_ally_takes_a_capital_y_and_the_prompt_stays_out_of_the_log(home):
    seat = in_scene(home, "b.@.a", b=ALLY)
    assert "Really hit your dummy?" in seat.type(cast_keys(seat, "starburst"), "f", "y", "l")
    assert "Time: 1.0" in seat.type("Y") and "Really" not in seat.text


def test_aiming_survives_resizes(home):
    seat = in_scene(home, "@..a")
    before = seat.type("za")
    assert "f fires" in seat.resize(80, 90)
    assert "Too small" in seat.resize(20, 5)
    seat.type("f")
    assert seat.resize(80, 24) == before


def test_a_larger_terminal_shows_more_map(home):
    seat = in_scene(home, "@.")
    seat.resize(120, 50)
    assert seat.screen.display[1].index("Health") == 70
    assert "@" in seat.screen.display[17]


def test_the_log_merges_repeats(home):
    assert "The chaser hits you for 1 (3 times)." in in_scene(home, "@a", a=CHASER).type("...")


def test_low_health_is_announced(home):
    seat = in_scene(home, "@a", a=CHASER, player={"hp": 10})
    assert "LOW HEALTH" not in seat.type("." * 6)
    assert "LOW HEALTH" in seat.type(".")


def test_more_never_takes_a_movement_key(home):
    seat = in_scene(home, "aaaaaaaaaaa\n" * 5 + "aaaaa@aaaaa\n" + "aaaaaaaaaaa\n" * 5)
    held = seat.type(cast_keys(seat, "starburst"), "f")
    assert "--more--" in held
    assert seat.type("h", "\x1b[A", "5") == held
    assert "--more--" not in seat.type(ESC)


def test_looking_describes_a_monster(home):
    seat = in_scene(home, "@.a", a={"monster": "ice-beast", "hp": 27})
    assert "An ice beast (27/27 HP)" in seat.type("x+")
    page = seat.type("v")
    assert "0% from cold" in page and "150% from fire" in page and "It hits you 100%" in page


def test_items_are_used_from_the_keyboard(home):
    seat = in_game(home)
    assert "a +0 dagger (wielded)" in seat.type("i")
    assert "bare hands" in seat.type("a", "d")
    assert "a) +0 dagger" in seat.type("g", "wa")
    assert "You drink a potion of magic." in seat.type("qd")


def test_abandoning_takes_the_word_yes_and_leaves_a_morgue(home):
    seat = in_game(home)
    assert "Health:" in seat.type("\x11", "y\r")
    assert "Gave up on Dungeon:1" in seat.type("\x11", "yes\r")
    (morgue,) = (home / "morgue").iterdir()
    assert re.fullmatch(r"morgue-Ann-\d{8}-\d{6}\.txt", morgue.name)
    for heading in ("Seed: 1", "Score:", "Gear:", "Skills:", "Spells:", "Map:", "Kills:", "Notes:"):
        assert heading in morgue.read_text()


def test_a_key_stops_exploring(home):
    seat = in_game(home)
    seat.app.options = evolve(seat.app.options, travel_delay=20)
    seat.show(seat.terminal.receive(b"o"))
    assert "Stopped by a key." in seat.type("x") and "Time: 1.0" in seat.text


_built_once = cache(Game.new)


@pytest.mark.parametrize("key", sorted(set(BINDINGS) - {"ctrl-s"}))
def test_escape_leaves_whatever_a_key_opens(home, key, monkeypatch):
    monkeypatch.setattr(Game, "new", lambda setup: _built_once(setup).copy())
    seat = in_game(home, start="nest")
    seat.app.press(key)
    if len(seat.app.screens) > 1:
        assert re.search(r"Esc|\(y/n\)|\? lists", seat.type(""))
    seat.type(ESC)
    assert [type(screen) for screen in seat.app.screens] == [Play]


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_keep_the_terminal_in_step_with_the_console(home, seed):
    rng, seat = random.Random(seed), in_game(home, start="nest", seed=seed)
    keys = [*map(chr, range(32, 127)), *"ooo\t\t\r\r\x1b\x1b\x10\x18", "zaf", "zcf", "Zdf", "xv"]
    for _ in range(400):
        seat.type(rng.choice([key for key in keys if key != "S"]))
        if seat.app.done:
            break
    cells = seat.app.console.rgb
    is_solid = (cells["fg"] == cells["bg"]).all(axis=2)
    shown = np.where(is_solid, ord(" "), cells["ch"])
    assert seat.screen.display == ["".join(map(chr, row)) for row in shown]


@pytest.mark.parametrize(
    ("colours", "codes"),
    [
        ("truecolor", rb"0|([34]8;(2;\d+;\d+|5);\d+;?){1,2}"),
        ("256", rb"0|([34]8;5;\d+;?){1,2}"),
        ("16", rb"0|((3|4|9|10)[0-7];?){1,2}"),
        ("8", rb"0|(1|22);3[0-7](;4[0-7])?|4[0-7]"),
        ("none", rb"0(;[12])?(;[47])?"),
    ],
)
def test_each_depth_of_colour_is_legible_and_uses_only_its_own_codes(home, colours, codes):
    seat = in_scene(home, "#" * 13 + "\n@" + "." * 12, seat={"colours": colours}, player={"mp": 0})
    seat.type("L")
    wall = seat.cell(-10, -1)
    assert wall.data == "#" and (colours == "none" or wall.fg != wall.bg)
    seat.type("I")
    listing = (menu := seat.app.screens[-1]).layout(menu.entries()).listing
    # A spell that there is no MP for, under the highlight.
    row = seat.screen.buffer[listing.top + 1][listing.left + 6]
    assert row.data.isalpha()
    assert row.reverse or row.fg != row.bg
    assert all(re.fullmatch(codes, code) for code in re.findall(rb"\x1b\[([\d;]*)m", seat.output))
    assert seat.output.isascii()


@pytest.mark.parametrize(
    ("environment", "colours", "unicode"),
    [
        ({"TERM": "xterm", "LANG": "en_GB.UTF-8"}, "256", True),
        ({"COLORTERM": "truecolor", "LANG": "C.utf8", "LC_ALL": "C"}, "truecolor", False),
        ({"TERM": "xterm-16color"}, "16", False),
        ({"TERM": "linux"}, "8", False),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "none", False),
    ],
)
def test_the_environment_decides_colours_and_characters(environment, colours, unicode):
    assert (colours_for(environment), has_unicode(environment)) == (colours, unicode)


def test_a_species_is_chosen_beside_the_background(home):
    seat = Seat(home, lambda app: launch(app, PartialSetup()))
    assert "Minotaur" in seat.type("d", "S")
    assert "Hero the Minotaur Reaver" in seat.type("b", "m", "\r")


@pytest.mark.parametrize("saves", [1, 2, 9])
def test_the_whole_main_menu_fits_beside_saved_games(home, saves):
    (home / "saves").mkdir(parents=True)
    for number in range(saves):
        (home / "saves" / f"Ann{number}.save").touch()
    text = Seat(home, lambda app: launch(app, PartialSetup())).text
    assert text.count("Go on as") == saves and "q - Quit" in text


def test_only_a_key_typed_ahead_of_a_refusal_is_dropped(home):
    seat = in_game(home)
    assert "No foe is in reach of " in seat.type("za.") and seat.game.turn == 0
    seat.type("za", ".")
    assert seat.game.turn == 1


def test_long_names_and_keys_are_not_cut_off_on_a_small_screen(home):
    seat = in_game(home)
    pole = give(seat.game, "lamplighters-pole")
    assert f"{pole}) the Lamplighter's Pole (v)" in seat.type(f"w{pole}")
    assert seat.type("m").endswith("Esc closes")


@pytest.mark.parametrize("height", range(28, 34))
def test_the_sidebar_has_no_heading_with_nothing_under_it(home, height):
    assert not re.search(r"Pack\n.*and more", in_game(home).resize(110, height))


@pytest.mark.parametrize(("god", "pacifies"), [("Elyvilon", True), ("Tessik", False)])
def test_only_a_god_who_can_pacify_is_said_to_like_it(home, god, pacifies):
    page = in_game(home).type("?/g", god, "\r")
    assert "Likes: new stairs found" in page and ("sent away in peace" in page) == pacifies
