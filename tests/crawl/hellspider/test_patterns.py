"""Her patterns: when each comes, what it does, and that each beat leaves a way out."""

from itertools import product
from pathlib import Path

import pytest
from attrs import evolve

from crawl_py.api import Move, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import new_patterns
from crawl_py.crawl.monsters.events import CellsMarked, MarksStruck
from crawl_py.crawl.scenes.reading import read_scene
from crawl_py.engine.components import Health
from crawl_py.engine.statuses import give_status
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.tools.scene_runner import run_scene
from tests.crawl.hellspider.arena import Arena, duel
from tests.stage import Log, field, run, staged

SCENES = Path(__file__).parents[3] / "scenes" / "hellspider"
IN_ORDER = ["pounce", "weave", "breathe", "phase", "whirl"]


def played(name, **changes):
    """The log of one of her scenes, with any changes to her entry in its legend."""
    scene = read_scene(load_content(), SCENES / f"{name}.toml")
    legend = {"h": evolve(scene.legend["h"], **changes)}
    return Log(run_scene(load_content(), evolve(scene, legend=legend)))


def her(fight, **entry):
    return {"monster": "hellspider", "fight": fight, **entry}


def exits(view):
    """Worked out from the view, and not by the rules that mark."""
    cells = {name: view.hero.at.plus(step) for name, step in COMPASS.items()}
    return [
        name
        for name, cell in cells.items()
        if view.grid[cell].id == "floor" and cell not in view.clouds
        if cell not in view.marked and cell not in view.board.bodies()
    ]


def dodge(arena, turns, rng):
    for _ in range(turns):
        view = arena.game.view
        is_marked = view.hero.at in view.marked
        arena.do(
            Move(arena.hero, COMPASS[rng.choice(exits(view))]) if is_marked else Wait(arena.hero)
        )


@pytest.mark.parametrize("fight", range(1, 6))
def test_each_fight_teaches_its_pattern_alone_and_then_mixes_in_the_earlier_ones(fight):
    arena = Arena(staged(field(41, h=(3, 0)), player={"hp": 99_999}, h=her(fight)))
    dodge(arena, 200, Rng(0))
    begun = [event.manner for event in arena.of(CellsMarked) if event.beat == 0]
    assert begun[0] == IN_ORDER[fight - 1] and (begun[1] != begun[0] or fight == 1)
    assert set(begun) == set(IN_ORDER[:fight])
    advice = load_content().patterns[begun[0]].description
    assert arena.messages.count(advice) == 1


def test_a_new_pattern_comes_alone_until_it_has_been_dodged():
    arena = Arena(staged(field(15, h=(3, 0)), player={"hp": 99_999}, h=her(4)))
    arena.wait(30)
    begun = [event.manner for event in arena.of(CellsMarked)]
    assert len(begun) > 3 and set(begun) == {"phase"}


@pytest.mark.parametrize(
    ("depth", "lessons"),
    [
        (3, ["pounce", "weave breathe", "phase whirl"]),
        (4, ["pounce", "weave", "breathe phase", "whirl"]),
        (7, ["pounce", "weave", "", "breathe", "phase", "", "whirl"]),
    ],
)
def test_a_nest_of_another_depth_brings_every_pattern_too(depth, lessons):
    fights = (new_patterns(load_content(), Saga(depth, n + 1)) for n in range(depth))
    assert [" ".join(pattern.id for pattern in new) for new in fights] == lessons


@pytest.mark.parametrize(
    ("way", "offset", "guard"),
    [("nw", (0, -1), 100), ("sw", (0, 1), 100), ("ne", (2, -1), 25), ("e", (2, 0), 25)],
)
def test_the_dodge_from_a_pounce_decides_where_she_can_be_hit_from(way, offset, guard):
    script = f"move {way}", "cast magic-dart at 6,7"
    log = run(field(15, h=(3, 0)), *script, h=her(1, marks="pounce", ev=0))
    at, hero = log.of("move", actor="h")[0]["to"], log.of("move", actor="@")[0]["to"]
    assert (at, (hero[0] - at[0], hero[1] - at[1])) == ([6, 7], offset)
    assert [hit["guard"] for hit in log.of("damage")] == [guard]


def test_every_pattern_has_a_scene():
    assert set(load_content().patterns) <= {path.stem for path in SCENES.glob("*.toml")}


@pytest.mark.parametrize(
    ("name", "beats"), [("pounce", 1), ("weave", 1), ("breathe", 2), ("phase", 2), ("whirl", 2)]
)
def test_the_scene_of_a_pattern_dodges_every_beat_and_leaves_her_exposed(name, beats):
    log = played(name)
    assert [beat["caught"] for beat in log.of("marks-struck", manner=name)] == [False] * beats
    assert log.of("status-began", target="h", status="exposed")
    assert all(hit["guard"] == 100 and hit["target"] == "h" for hit in log.of("damage"))


@pytest.mark.parametrize(("name", "distance"), list(zip(IN_ORDER, (3, 2, 2, 3, 1), strict=True)))
def test_one_who_stays_is_struck_and_the_pattern_ends(name, distance):
    log = run(field(15, h=(distance, 0)), "wait", h=her(5, marks=name))
    assert log.hurt(source="h") == "@"
    assert not log.of("cells-marked") and not log.of("status-began", status="exposed")


def test_the_scene_of_her_guard():
    assert [hit["guard"] for hit in played("guard").of("damage")] == [25, 100]


def test_she_only_kicks_at_one_who_is_round_her_guard():
    picture, player = field(9, h=(1, 0)), {"weapon": "long-sword"}
    for step, verb in (("technique ne", "kick"), ("move e", "rake")):
        log = run(picture, step, player=player, h=her(1))
        assert log.of("damage", target="@")[0]["verb"] == verb


@pytest.mark.parametrize("status", ["paralysed", "confused"])
def test_her_guard_is_down_while_she_is_disabled(status):
    arena = Arena(staged(field(9, h=(1, 0)), h=her(1)))
    assert arena.her.guard.facing == (-1, 0)
    give_status(arena.world, arena.her.id, status, 9)
    arena.wait()
    assert arena.her.guard.facing is None


def test_her_lines_stay_as_webs():
    arena = Arena(staged(field(15, h=(2, 0)), h=her(2, marks="weave")))
    marks = arena.game.view.marked
    arena.do(Move(arena.hero, COMPASS["ne"]))
    assert {cell for cell, ground in arena.game.view.known_map.items() if ground == "web"} == marks


def test_her_breath_sweeps_onto_the_cells_that_were_shown_and_leaves_clouds():
    arena = Arena(staged(field(15, h=(2, 0)), h=her(3, marks="breathe")))
    first, second = set(arena.her.marks), set(arena.her.next_marks)
    (safe,) = (
        way for way in exits(arena.game.view) if Point(7, 7).plus(COMPASS[way]) not in second
    )
    arena.do(Move(arena.hero, COMPASS[safe]))
    assert (set(arena.her.marks), set(arena.game.view.clouds)) == (second, first)


def test_nothing_touches_her_out_of_the_world_and_a_save_keeps_her_there():
    script = "cast magic-dart at 10,7", "reload"
    log = run(field(15, h=(3, 0)), "reload", "move w", *script, h=her(4, marks="phase", ev=0))
    assert not log.of("damage", target="h")
    assert len(log.of("marks-struck")) == 2


def test_she_comes_back_into_the_world_if_her_marks_are_lifted():
    arena = Arena(staged(field(15, h=(3, 0)), h=her(4, marks="phase")))
    (ghost,) = arena.game.view.others
    assert arena.her is None
    give_status(arena.world, ghost.id, "paralysed", 3)
    arena.wait()
    assert (arena.her.at, arena.game.view.marked) == (ghost.at, frozenset())


def test_a_miss_gives_back_mp():
    script = "cast starburst step nw", "wait"
    log = run(field(15, h=(3, 0)), *script, player={"mp": 6}, h=her(1, marks="pounce"))
    assert [gain["mp"] for gain in log.of("restored", target="@")] == [4]


def test_the_scene_of_her_second_phase():
    log = played("sunder")
    assert [mark["manner"] for mark in log.of("cells-marked")] == ["sunder"]
    assert log.of("status-began", target="h", status="unshelled")


def test_her_second_phase_cuts_an_exposure_short():
    arena = duel(fight=5)
    arena.world.entities.change(arena.her.id, Health, hp=80)
    give_status(arena.world, arena.her.id, "exposed", 9)
    arena.wait(2)
    assert "unshelled" in arena.her.statuses and "exposed" not in arena.her.statuses


@pytest.mark.parametrize(("fight", "hp", "falls"), [(5, 95, True), (5, 115, False), (4, 20, False)])
def test_the_ground_falls_away_at_half_hp_in_the_last_fight_until_she_is_gone(fight, hp, falls):
    def rifts():
        return sum(ground == "abyssal-rift" for ground in arena.game.view.known_map.values())

    arena = duel(fight=fight)
    arena.world.entities.change(arena.her.id, Health, hp=hp)
    arena.wait(4)
    assert (rifts() > 40) == falls
    arena.wait(2 * (arena.her is None))
    arena.hurt_her(1000)
    assert rifts() == 0


@pytest.mark.parametrize(("fight", "seed"), list(product(range(1, 6), range(4))))
def test_on_broken_ground_every_beat_leaves_a_way_out(fight, seed):
    rng = Rng(seed, f"ground/{fight}")
    rows = (
        "".join(rng.choice("......#_") if g == "." else g for g in row)
        for row in field(13, h=(2, 0)).split()
    )
    powers = ["cut-left", "cut-right", "cut-away", "sidle"][: seed + seed // 3]
    arena = Arena(
        staged("\n".join(rows), seed=seed, player={"hp": 99_999}, h=her(fight, powers=powers))
    )
    dodge(arena, 80, rng)  # It fails if there is no exit to choose from.
    assert arena.of(MarksStruck) and not any(beat.caught for beat in arena.of(MarksStruck))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("beats = []", "needs at least one picture"),
        ("beats = [{rows = ['X@X']}]", "a second X"),
        ("beats = [{rows = ['x@']}]\nsweeps = true", "needs aim"),
        ("beats = [{rows = ['x@']}]\nleaves = 'wbe'", "did you mean 'web'"),
    ],
)
def test_a_faulty_pattern_is_refused(tmp_path, lines, cause):
    head = "[stamp]\ndescription = 'x'\nwindup = 'x'\nfight = 1\n"
    (tmp_path / "patterns.toml").write_text(head + lines)
    with pytest.raises(UserError, match=cause):
        load_content(tmp_path)


def test_she_lands_where_she_showed_though_her_own_brood_is_on_her_marks():
    brood = {"monster": "redback", "speed": 1}
    picture = field(11, h=(3, 0), s=(0, 1))
    arena = Arena(staged(picture, h=her(1, marks="pounce"), s=brood))
    start = arena.game.view.hero.at
    arena.do(Move(arena.hero, Point(1, -1)))
    assert [event.caught for event in arena.of(MarksStruck)] == [True]
    assert arena.her.at == start.plus(Point(-1, 0))
