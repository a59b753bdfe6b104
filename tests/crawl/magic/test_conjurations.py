import pytest

from crawl_py.crawl.commands import Cast, Wait
from tests.stage import ALLY, CHASER, INVISIBLE, field, run, staged


def test_searing_ray_goes_its_full_range_and_follows_its_target():
    log = run("@....\n.....\n.....\n.....\n..a..", "cast searing-ray", "wait 2", a=CHASER)
    assert len(log.of("damage", cause="searing-ray", target="a")) == 3
    assert [len(record["cells"]) for record in log.of("cast")] == [4, 4, 4]


def test_searing_ray_ends_when_its_caster_does_anything_else():
    assert len(run(".@.a", "cast searing-ray", "move w", "wait 3").of("cast")) == 1


def test_searing_ray_keeps_to_the_cell_where_its_target_died():
    log = run("@.ab", "cast searing-ray at 2,0", "wait", a={"hp": 1})
    assert len(log.of("damage", target="b")) == 2


def blinded(picture, power, **legend):
    runs = (
        run(picture, "cast dazzling-flash", seed=seed, player={"power": power}, **legend)
        for seed in range(40)
    )
    return "".join(record["target"] for log in runs for record in log.of("status-began"))


def test_dazzling_flash_blinds_more_when_near_and_strong_and_only_the_living():
    strong = blinded("ua@..bc", 50, u={"traits": ["undead"]})
    assert set(strong) == {"a", "b"}
    assert strong.count("a") > strong.count("b")
    assert len(strong) > len(blinded("a@..b", 1))


def test_dazzling_flash_covers_seven_by_seven_and_wounds_nobody():
    log = run(field(9, a=(1, 0)), "cast dazzling-flash")
    assert (len(log.of("cast")[0]["cells"]), log.hurt()) == (48, "")


@pytest.mark.parametrize(("power", "lands"), [(20, 5), (100, 6)])
def test_mystic_blast_hurls_four_cells_or_five_at_high_power(power, lands):
    assert (
        run("@a......", "cast mystic-blast", player={"power": power}).actor("a")["at"][0] == lands
    )


def test_mystic_blast_hurts_both_parties_to_a_collision():
    assert run("@.a.b", "cast mystic-blast").hurt(cause="collision") == "ab"


def test_mystic_blast_leaves_a_prism_where_it_is():
    log = run("@.......", "cast fulminant-prism at 2,0", "cast mystic-blast")
    assert log.of("move") == log.of("damage", cause="mystic-blast") == []


def test_a_prism_bursts_two_cells_wide_after_two_turns():
    log = run("@a...bcd", "cast fulminant-prism at 4,0", "wait 2")
    assert log.hurt(cause="fulminant-prism", source="@") == "bc"
    assert {record["time"] for record in log.of("damage")} == {20}


def test_a_prism_aimed_at_an_invisible_foe_bursts_where_its_preview_said():
    script = ["preview fulminant-prism at 3,0", "cast fulminant-prism at 3,0", "wait"]
    log = run("@..i..b", *script, i=INVISIBLE)
    assert log.of("flared")[0]["cells"] == log.of("preview")[0]["cells"]
    assert log.hurt() == "i"


def test_a_prism_needs_an_empty_cell():
    assert run("@..a", "cast fulminant-prism at 3,0").of("refused")


def test_a_prism_broken_early_bursts_one_cell_wide():
    script = ["cast fulminant-prism at 4,0", "cast iron-shot at 4,0", "wait 2"]
    assert run("@....bc", *script).hurt(cause="fulminant-prism") == "b"


def test_a_battlesphere_adds_one_shot_to_each_attack_spell_until_it_is_spent():
    log = run(field(9, a=(4, 0)), "cast battlesphere", "cast starburst", *["cast magic-dart"] * 12)
    steps = [record["step"] for record in log.of("damage", cause="battlesphere", source="@")]
    assert 4 <= len(steps) <= 9
    assert steps == list(range(1, 1 + len(steps)))
    assert log.actor("battlesphere") is None


def test_a_battlesphere_shoots_the_nearest_foe_that_an_anchored_spell_leaves_alive():
    picture = field(11, a=(2, 0), b=(0, 3), c=(-4, 0), d=(1, -2))
    log = run(picture, "cast battlesphere", "cast starburst", a={"hp": 1})
    assert log.hurt(cause="battlesphere") == "b"


def test_an_orb_takes_time_and_cannot_be_dodged():
    log = run("@......a", "cast orb-of-destruction", "wait 3", a={"ev": 1000})
    assert log.of("damage", cause="orb-of-destruction", source="@")[0]["step"] == 1


def test_an_orb_is_weak_at_close_quarters():
    def total(picture):
        log = run(picture, *["cast orb-of-destruction", "wait 2"] * 12, a={"hp": 9000})
        return sum(record["amount"] for record in log.of("damage"))

    assert total("@a") / total("@....a") == pytest.approx(0.55, abs=0.12)


def test_an_orb_steers_after_its_target():
    picture = "@.......\n........\n........\n.......a"
    assert run(picture, "cast orb-of-destruction", "wait 3", a=CHASER).hurt() == "a"


@pytest.mark.parametrize("spell", ["orb-of-destruction", "foxfire"])
def test_a_flying_spell_hits_a_foe_that_stands_on_a_web(spell):
    game = staged(".....\n.@..a\n.....")
    foe = game.view.foes[0]
    game.world.level.grid[foe.at] = "web"
    game.do(Cast(game.hero, spell, foe.at if spell != "foxfire" else None))
    for _ in range(3):
        game.do(Wait(game.hero))
    assert game.view.foes[0].hp < foe.hp


def test_an_orb_bursts_on_the_first_body():
    assert run("@.b..a", "cast orb-of-destruction at 5,0", "wait 3", b=ALLY).hurt() == "b"


def test_searing_ray_ends_with_the_last_foe_on_its_line():
    log = run("@.a", "cast searing-ray", "wait 3", a={"hp": 1}, player={"mp": 9})
    assert (len(log.of("cast")), log.actor("@")["mp"]) == (1, 7)
    assert not log.of("status-began")
