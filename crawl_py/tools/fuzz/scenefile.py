"""Trials as scene files, and back."""

import json
from collections.abc import Iterable
from pathlib import Path

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Grade
from crawl_py.core.errors import FileError
from crawl_py.crawl.scenes.reading import LegendEntry, read_scene
from crawl_py.crawl.scenes.script import CastSpell, line_of
from crawl_py.tools.fuzz.arena import CHOSEN, Arena
from crawl_py.tools.fuzz.cases import Case, Outfit, Run, Trial, scene_of


def scene_text(trial: Trial, remarks: Iterable[str] = ()) -> str:
    scene = scene_of(trial)
    player = scene.player
    lines = [
        *(f"# {remark}".rstrip() for remark in remarks),
        f"seed = {scene.seed}",
        f"script = {json.dumps([line_of(step) for step in scene.steps])}",
        "map = '''",
        *scene.rows,
        "'''",
        "",
        "[player]",
        f"power = {player.power}",
        f'god = "{player.god}"',
        f'on = "{player.on}"',
        *_grades(player.grades),
        *_pairs(
            spells=player.spells,
            damage=player.damage and player.damage.typical(0),
            mp=player.mp != Outfit().mp and player.mp,
            refinements=player.refinements,
            weapon=player.weapon,
            worn=player.worn,
            species=player.species != "human" and player.species,
            status=player.status,
        ),
        "",
        "[legend]",
        *(f"{letter} = {_entry(extra)}" for letter, extra in scene.legend.items()),
    ]
    return "\n".join(lines) + "\n"


def _entry(extra: LegendEntry) -> str:
    numbers = {"hp": extra.hp, "ac": extra.ac, "ev": extra.ev, "mr": extra.mr}
    pairs = _pairs(monster=extra.monster, **numbers, traits=extra.traits, ally=extra.ally)
    pairs += _pairs(hp_percent=extra.hp_percent < 100 and extra.hp_percent)
    pairs += _pairs(fight=extra.fight, powers=extra.powers)
    pairs += [f"resist.{element} = {pips}" for element, pips in extra.resist.items()]
    return "{ " + ", ".join(pairs) + " }"


def _grades(grades: tuple[Grade, ...]) -> list[str]:
    tables = (f'{{ where = "{each.where}", marks = "{each.marks}" }}' for each in grades)
    return [f"grades = [{', '.join(tables)}]"] if grades else []


def _pairs(**keys: object) -> list[str]:
    return [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value]


def read_trial(content: Content, path: Path) -> Trial:
    """The oracle knows only the fuzzer's own legend, so any other scene is refused."""
    scene = read_scene(content, path)
    try:
        is_far_casting = scene.player.god == "vehumet"
        arena = Arena(
            scene.rows, is_far_casting, scene.seed, scene.player.refinements, scene.player.worn
        )
        arena = evolve(arena, species=scene.player.species, grades=scene.player.grades)
    except ValueError as error:
        raise FileError(path, None, f"is not a scene of the fuzzer's: {error}") from error
    player, chosen = scene.player, scene.legend.get(CHOSEN)
    monster = chosen.monster if chosen else None
    outfit = Outfit(next(iter(player.listed_spells), None), player.weapon, player.status, monster)
    outfit = evolve(outfit, mp=player.mp)
    if chosen:
        outfit = evolve(
            outfit, fight=chosen.fight, powers=chosen.powers, hp_percent=chosen.hp_percent
        )
    trial: Trial = Run(arena, scene.player.power, scene.steps, outfit)
    if scene.player.on != ">" and scene.steps and isinstance(first := scene.steps[0], CastSpell):
        trial = Case(arena, first.spell, scene.player.power, first.aim)
    written = scene_of(trial)
    parts = {
        "script": written.steps == scene.steps,
        "[player]": written.player == scene.player,
        "[legend]": all(scene.legend[letter] == role for letter, role in written.legend.items()),
    }
    for part, is_ours in parts.items():
        if not is_ours:
            raise FileError(path, None, f"its {part} is not one that the fuzzer writes")
    return trial
