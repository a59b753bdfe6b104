"""What the player sees of her, at 80x24."""

import pytest
from attrs import evolve

from crawl_py.crawl.screens.new_game import show_game
from crawl_py.trackers.defence import Defence
from crawl_py.trackers.habits import Habits
from tests.crawl.hellspider.arena import Nest
from tests.crawl.hellspider.test_patterns import her
from tests.stage import field, staged
from tests.ui.seat import Seat


def seated(home, game):
    return Seat(home, lambda app: show_game(app, game))


def test_her_bar_has_her_health_resistances_and_next_lessons(tmp_path):
    game = staged(field(15, h=(7, -7)), h=her(3, powers=["cold", "cold"]))
    learning = Defence({"fire": 58, "plain": 42}), Habits({"rays": 40, "ring": 35, "wands": 25})
    game.world.keep(evolve(game.saga, defence=learning[0], habits=learning[1]))
    rows = [row[:36].strip() for row in seated(tmp_path, game).text.split("\n")]
    assert rows[:2] == ["Hellspider 170/170  fight 3 of 5", "rC++ next fire 58% rays 40%"]
    assert "&" in rows[2]  # The bar hides nothing that is in sight.


def test_the_map_shows_her_guard_her_weakness_and_her_landing(tmp_path):
    game = staged(field(9, h=(2, 0)), h=her(1, powers=["cling"], marks="pounce"))
    rows = seated(tmp_path, game).text.replace("·", ".").split("\n")
    assert [row[12:21] for row in rows[7:12]] == [
        "...;;....",
        "...;x;,,.",
        "...X@;&,.",
        "...;x;,,.",
        "...;;....",
    ]


def test_a_preview_tells_of_her_guard_her_landing_and_her_counter(tmp_path):
    player = {"spells": ["hailstorm"]}
    game = staged(field(9, h=(3, 0)), player=player, h=her(1, marks="pounce"))
    seat = seated(tmp_path, game)
    assert "into her guard" in seat.type("za")
    assert "she lands 1 south, flank to you" in seat.type("y")
    assert "she lands 2 west, guarding you" in seat.type(".l")
    seat = seated(
        tmp_path, staged(field(9, h=(3, 0)), player=player, h=her(1, powers=["cling"], speed=1))
    )
    assert "SHE" not in seat.type("za")
    assert "expects your ring" in seat.type("f")
    assert "SHE SPRINGS ON YOU" in seat.type("za")


def test_only_the_first_meeting_says_that_she_learns():
    nest = Nest("adaptive")
    for _ in range(2):
        nest.go_to(nest.posts()[0])
        nest.hurt_her(1000)
        nest.take("down")
    arrivals = [text for text in nest.messages if "is here!" in text]
    assert ["E opens her ledger" in text for text in arrivals] == [True, False]


def test_a_page_follows_a_fight(tmp_path):
    player = {"spells": ["starburst"], "damage": "2000"}
    seat = seated(tmp_path, staged(field(9, h=(2, 0)), player=player, h=her(1)))
    assert "phases away into the Abyss" in seat.type("zaf")
    page = seat.type("\r")
    assert "fire           100% ####" in page and "Habits: your rays 100%." in page
    assert "Resistance to fire (takes 2/3)." in page
    assert "Repeat a ray, and she sidles away and lashes you." in page
    assert "Still fresh: cold, electricity, poison, draining, ring," in page
    assert "a sidle off your lines from fight 1" in seat.type("E")


def test_a_wide_bar_names_her_lessons_in_full(tmp_path):
    game = staged(field(9, h=(3, 0)), h=her(2))
    learning = Defence({"plain": 1}), Habits({"stride-left": 1})
    game.world.keep(evolve(game.saga, defence=learning[0], habits=learning[1]))
    assert "next force 100% strides left 100%" in seated(tmp_path, game).text


def test_her_bar_says_that_she_is_exposed(tmp_path):
    seat = seated(tmp_path, staged(field(9, h=(3, 0)), h=her(1, marks="pounce")))
    assert "EXPOSED" not in seat.text
    assert seat.type("l").split("\n")[0][:36].strip() == "Hellspider 130/130  EXPOSED"


@pytest.mark.parametrize("escort", [{}, {"s": (-5, 0)}])
def test_a_preview_warns_of_a_rift_while_she_is_out_of_the_world(tmp_path, escort):
    legend = {name: {"monster": "redback"} for name in escort}
    picture, player = field(13, h=(3, 0), **escort), {"spells": ["hailstorm"]}
    seat = seated(tmp_path, staged(picture, player=player, h=her(4, marks="phase"), **legend))
    assert "Hellspider out of the world" in seat.text
    assert "Then: MARKED by Hellspider" in seat.type("Zay")


@pytest.mark.parametrize(
    ("distance", "brands", "gifts", "danger"),
    [
        (5, {"left-spit": "fire"}, (), "Hellspider can shoot"),
        (6, {"left-spit": "fire"}, (), "no foe in view can strike you"),
        (5, {"left-breath": "fire", "tail": "fire"}, (), "no foe in view can strike you"),
        (5, {}, ("web-spit",), "Hellspider can shoot"),
        (6, {}, ("jump",), "Hellspider can jump at you"),
    ],
)
def test_a_preview_warns_of_her_spit_and_her_jump(tmp_path, distance, brands, gifts, danger):
    game = staged(field(15, h=(distance, 0)), player={"spells": ["hailstorm"]}, h=her(2))
    offence = evolve(game.saga.offence, brands=brands)
    game.world.keep(evolve(game.saga, offence=offence, gifts=gifts))
    assert f"Then: {danger}." in seated(tmp_path, game).type("Za")


def test_the_ledger_indents_the_later_rows_of_its_advice(tmp_path):
    rows = seated(tmp_path, staged(field(9, h=(3, 0)), h=her(1))).type("E").split("\n")
    fresh = next(n for n, row in enumerate(rows) if row.startswith("  Still fresh"))
    assert rows[fresh + 1].startswith("    range, toe to toe")


def test_a_dodge_that_hits_nobody_says_how_to_step(tmp_path):
    game = staged(field(9, h=(3, 0)), player={"weapon": "scimitar"}, h=her(1, marks="pounce"))
    assert "That stride would hit no foe. To step there" in seated(tmp_path, game).type("vyf")
