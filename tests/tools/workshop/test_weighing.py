import json
import sys
from statistics import median

import pytest
from attrs import evolve

from crawl_py.cli import main
from crawl_py.content.loading import load_content
from crawl_py.content.magic import Damage
from crawl_py.core.dice import Formula
from crawl_py.crawl.setup import Setup
from crawl_py.tools.workshop.outliers import verdict
from crawl_py.tools.workshop.sampling import Fight, sample_fight
from crawl_py.tools.workshop.staging import Setting, usual_power
from crawl_py.tools.workshop.weighing import by_level, peers_of
from tests.tools.workshop.designs import ALL_ROUND, BOLT, damage, entry, folder_with

CONTENT = load_content()
QUICK = ["--fights", "2", "--jobs", "1"]


def samples(spell, *folders, level=1, seeds=range(4)):
    setups = (Setup(seed=seed, content=tuple(map(str, folders))) for seed in seeds)
    fights = (Fight(setup, Setting.for_level(level), [spell], [spell]) for setup in setups)
    return [sample_fight(fight)[spell] for fight in fights]


def judged(name, folder):
    content = load_content(folder)
    spell = content.spells[name]
    casts = [s.deathless for s in samples(name, folder, level=spell.level) if s.deathless]
    return verdict(content, spell, usual_power(spell.level), casts)


def report(capsys, *words):
    assert main(["spell", *map(str, words), "--json", *QUICK]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_fixed_missile_is_worth_its_damage_in_a_turn_and_its_level_in_mp(tmp_path, capsys):
    folder = folder_with(tmp_path, entry("tap", BOLT, damage(2), level=8))
    got = report(capsys, "tap", "--content", folder)
    assert got["worth_per_turn"] == {"mean": 2, "margin": 0}
    assert got["worth_per_mp"]["mean"] == round(2 / 8, 1)
    assert {(row["least"], row["most"], row["range"]) for row in got["by_power"]} == {(2, 2, 7)}
    assert "crystal-spear" in [peer["id"] for peer in got["peers"]]
    assert got == report(capsys, "tap", "--content", folder)


def test_worth_leaves_out_overkill_but_the_outlier_rule_does_not(tmp_path):
    for sample in samples("maul", folder_with(tmp_path, entry("maul", BOLT, damage(500)))):
        assert sample.tally.dealt.total() < 50
        assert sample.tally.counts["kills"] == 1
        assert sample.deathless.dealt == {"maul": 500}


def test_the_cell_matters_to_a_drawn_shape_and_not_to_one_that_fills_the_room(tmp_path):
    folder = folder_with(tmp_path, entry("flood", ALL_ROUND, damage(1)))
    for spell, varies in (("flood", False), ("knights-darts", True)):
        (sample,) = samples(spell, folder, seeds=[2])
        assert (max(sample.by_cell) > 2 * min(sample.by_cell)) == varies


def test_a_spell_that_changes_nothing_spares_nothing_and_paralysis_spares_much(tmp_path):
    hold = damage(1) + ', { kind = "inflict", status = "paralysed", turns = 20 }'
    idle = entry("idle", '{ kind = "caster" }', '{ kind = "reveal" }')
    folder = folder_with(tmp_path, entry("hold", ALL_ROUND, hold), idle)
    assert [sample.spared for sample in samples("idle", folder)] == [0] * 4
    held = samples("hold", folder)
    assert sum(sample.spared for sample in held) > 40
    first = held[0].tally
    assert first.statuses["paralysed"] == 8 * len(first.wounded) > 0  # For every turn watched.


@pytest.mark.parametrize(
    ("spell", "cause"),
    [
        ("summon-pack", "hound"),
        ("corpse-rot", "miasma"),
        ("venom-spray", "poison"),
        ("ignite-poison", "ignite-poison"),
        ("dispel-undead", "dispel-undead"),
        ("battlesphere", "battlesphere"),
        ("noxious-bog", "noxious-bog"),
        ("fulminant-prism", "fulminant-prism"),
        ("banishment", "banished"),
    ],
)
def test_harm_that_comes_later_or_needs_help_is_counted(spell, cause):
    tallies = [sample.tally for sample in samples(spell, level=2) if sample.tally]
    assert sum(tally.dealt[cause] for tally in tallies) > 0
    assert not any("magic-dart" in tally.dealt for tally in tallies)


def test_only_the_foes_that_the_spell_moves_count_as_moved():
    def moved(spell):
        return sum(s.tally.counts["foes_moved"] for s in samples(spell, level=7) if s.tally)

    assert moved("noxious-bog") == 0 < moved("mystic-blast")


def test_each_repeat_costs_a_turn_and_an_mp(tmp_path):
    folder = folder_with(tmp_path, entry("ray", BOLT, damage(1), level=5, more="repeats = 2"))
    (sample,) = samples("ray", folder, level=5, seeds=[3])
    assert (sample.turns, sample.mp) == (3, 7)


@pytest.mark.parametrize("level", range(1, 10))
def test_ten_times_a_levels_roll_is_flagged_whatever_the_shape_and_with_no_fight(level):
    power = usual_power(level)
    peers = [spell for spell in by_level(CONTENT)[level] if spell.damage]
    usual = median(spell.damage.dice.typical(min(power, spell.cap)) for spell in peers)
    effects = (Damage(Formula.parse(int(10 * usual))),)
    for spell in {type(s.shape): s for s in CONTENT.spells.values() if not s.innate}.values():
        mighty = evolve(spell, level=level, effects=effects)
        assert verdict(CONTENT, mighty, power, [])["over"] == ["roll"], spell.id


def test_fair_dice_are_flagged_if_they_fall_too_often_or_on_too_many(tmp_path):
    clutch = '{ kind = "inflict", status = "gnawed", turns = 9 }'
    gnaw, flood = entry("gnaw", BOLT, clutch), entry("flood", ALL_ROUND, damage(18))
    folder = folder_with(tmp_path, gnaw, flood)
    (folder / "statuses.toml").write_text(
        '[gnawed]\nlabel = "Gnaw"\nadjective = "gnawed"\ndescription = "Ow."\n'
        'each_turn = { dice = "5", armour = "none" }\n'
    )
    assert judged("gnaw", folder)["over"] == ["per_foe"]
    assert judged("flood", folder)["over"] == ["per_cast"]


def test_all_flags_a_planted_spell_and_none_of_ours(tmp_path, capsys):
    folder = folder_with(tmp_path, entry("maul", BOLT, damage("10d140"), level=9))
    assert main(["spell", "--all", "--content", str(folder), *QUICK]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[1] for line in lines if line.startswith(("!", "OUTLIER"))] == ["maul"] * 2
    assert max(map(len, lines)) < 80


def test_a_level_with_few_spells_borrows_peers_from_the_nearest():
    spells = {key: s for key, s in CONTENT.spells.items() if s.level < 8 or key == "glaciate"}
    peers = peers_of(evolve(CONTENT, spells=spells), spells["glaciate"])
    assert peers[0].level == 7 and len(peers) >= 3
    assert {peer.level for peer in peers_of(CONTENT, spells["crossfire"])} == {3}


@pytest.mark.parametrize(
    ("is_terminal", "no_color", "coloured"),
    [(True, "", True), (True, "1", False), (False, "", False)],
)
def test_colour_is_for_a_terminal_that_wants_it(
    is_terminal, no_color, coloured, capsys, monkeypatch
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert main(["spell", "Crystal Spear", *QUICK]) == 0
    assert ("\x1b[" in capsys.readouterr().out) == coloured


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["starbust"], "did you mean 'starburst'?"),
        (["summon"], "summon-pack or summon-vermin"),
        (["shock", "--place", "D:99"], "a place is from Dungeon:1"),
        (["--all", "--try"], "--try plays one spell"),
    ],
)
def test_bad_input_is_explained(words, complaint, capsys):
    assert main(["spell", *words, *QUICK]) == 2
    assert complaint in capsys.readouterr().err
