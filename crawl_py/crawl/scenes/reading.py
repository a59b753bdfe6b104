"""Reading a scene file, and finding its faults before anything runs."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from string import ascii_letters
from typing import Literal

from attrs import evolve, field

from crawl_py.content.brains import MARKED_ATTACKS
from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Grade
from crawl_py.content.hellspider import LAST_ROW
from crawl_py.content.ids import TerrainId
from crawl_py.content.terms import Resistances, Trait
from crawl_py.core.dice import Formula
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.schema import TomlFile, within
from crawl_py.core.textfile import read_text
from crawl_py.core.words import a, to_id
from crawl_py.crawl.scenes.lesson import Lesson
from crawl_py.crawl.scenes.script import Pause, Step, parse_step
from crawl_py.trackers.terms import HELLSPIDER, Power

TERRAIN: Mapping[str, TerrainId] = {
    "#": "rock",
    ".": "floor",
    "=": "glass",
    "+": "closed-door",
    "~": "shallow-water",
    ">": "stairs-down",
    "%": "metal",
    "_": "deep-water",
}
BRAIN_OF_ATTACK = {attack.name: brain for brain, attack in MARKED_ATTACKS.items()}
LARGEST_MAP = 200
MOST_TURNS = 100_000
_BIG = 1_000_000


@frozen(kw_only=True)
class Player:
    power: int = field(default=50, validator=within(0, 1000))
    hp: int = field(default=1000, validator=within(1, _BIG))
    hp_percent: int = field(default=100, validator=within(1, 100))  # How much of it is left.
    mp: int = field(default=1000, validator=within(0, _BIG))
    god: Literal["none", "vehumet"] = "none"
    grades: tuple[Grade, ...] = ()  # They hold throughout, whatever their `when`.
    on: Literal[".", "~", ">"] = "."
    spells: tuple[str, ...] | None = None  # If left out, every spell; but none in a lesson.
    damage: Formula | None = None  # In place of the dice of those spells.
    refinements: tuple[str, ...] = ()
    species: str = "human"  # Only its traits and its rule count.
    weapon: str | None = None
    worn: tuple[str, ...] = ()  # Items, as kits write them. Only their traits and bends count.
    wand: str | None = None  # It has five charges.
    potions: tuple[str, ...] = ()  # Their letters follow those of what is worn.
    status: str | None = None  # One that the player starts with.

    @property
    def listed_spells(self) -> tuple[str, ...]:
        return self.spells or ()


@frozen(kw_only=True)
class LegendEntry:
    """A monster of the legend. What it leaves out comes from the monster's kind."""

    monster: str
    hp: int | None = field(default=None, validator=within(1, _BIG))
    hp_percent: int = field(default=100, validator=within(1, 100))  # How much of it is left.
    ac: int | None = field(default=None, validator=within(0, 1000))
    ev: int | None = field(default=None, validator=within(0, 1000))
    mr: int | None = field(default=None, validator=within(0, _BIG))
    speed: int | None = field(default=None, validator=within(1, 100))
    resist: Resistances = field(factory=dict)
    traits: tuple[Trait, ...] = ()
    ally: bool = False
    asleep: bool = False
    summoned_by: str | None = None
    marks: str | None = None  # A marked attack, which it starts with laid on the player.
    fight: int | None = field(default=None, validator=within(1, LAST_ROW + 1))  # The Hellspider's.
    powers: tuple[Power, ...] = ()  # What she has learnt by then.


@frozen(kw_only=True)
class SceneFile:
    map: str
    seed: int = field(default=0, validator=within(0, SEED_LIMIT - 1))
    script: tuple[str, ...] = ()
    player: Player = Player()
    legend: Mapping[str, LegendEntry] = field(factory=dict)
    lesson: Lesson | None = None


@frozen
class Scene:
    seed: int
    rows: tuple[str, ...]
    steps: tuple[Step, ...]
    player: Player
    legend: Mapping[str, LegendEntry]
    lesson: Lesson | None = None


def read_scene(content: Content, path: Path) -> Scene:
    return parse_scene(content, str(path), read_text(path))


def parse_scene(content: Content, name: str, text: str) -> Scene:
    file = TomlFile(name, text)
    raw = file.structure(file.data, SceneFile)
    for letter, entry in raw.legend.items():
        if not re.fullmatch("[A-Za-z]", letter):
            raise file.error(["legend", letter], "a legend's key is one letter")
        kind = content.monsters.get(to_id(entry.monster))
        if kind is None:
            cause = unknown("monster", entry.monster, content.monsters)
            raise file.error(["legend", letter, "monster"], cause)
        if fault := _summoner_fault(raw, letter):
            raise file.error(["legend", letter, "summoned_by"], fault)
        if entry.powers and not entry.fight:
            raise file.error(["legend", letter, "powers"], "needs fight, from 1 to 5")
        if entry.fight and (kind.id != HELLSPIDER or entry.ally or _in_a_fight(raw) != 1):
            raise file.error(
                ["legend", letter, "fight"], "is for one hostile Hellspider on the map"
            )
        attacks = content.patterns if entry.fight else BRAIN_OF_ATTACK
        if entry.marks is not None and entry.marks not in attacks:
            cause = unknown("marked attack", entry.marks, attacks)
            raise file.error(["legend", letter, "marks"], cause)
        if "conjured" in kind.traits:
            raise file.error(["legend", letter, "monster"], f"only a spell can make {a(kind.name)}")
    rows, steps = _rows(file, raw), _steps(content, file, raw)
    foes = (letter for letter, entry in raw.legend.items() if not entry.ally)
    if raw.lesson and not any(letter in raw.map for letter in foes):
        raise file.error(["map"], "a lesson needs a foe on its map")
    return Scene(raw.seed, rows, steps, _player(content, file, raw), raw.legend, raw.lesson)


def _in_a_fight(raw: SceneFile) -> int:
    return sum(raw.map.count(letter) for letter, entry in raw.legend.items() if entry.fight)


def _summoner_fault(raw: SceneFile, letter: str) -> str | None:
    summoner = raw.legend[letter].summoned_by
    if summoner is None:
        return None
    if summoner not in ("@", *raw.legend) or raw.map.count(summoner) != 1:
        return "must be @, or a letter that is on the map once"
    for _ in ascii_letters:  # No chain of summoners is longer than the legend.
        if summoner == letter:
            return "a monster cannot be its own summoner, even through others"
        summoner = raw.legend[summoner].summoned_by if summoner and summoner in raw.legend else None
    return None


def _player(content: Content, file: TomlFile, raw: SceneFile) -> Player:
    spells = tuple(dict.fromkeys(map(to_id, raw.player.listed_spells)))
    for spell in spells:
        if spell not in content.spells:
            raise file.error(["player", "spells"], unknown("spell", spell, content.spells))
    refinements = tuple(map(to_id, raw.player.refinements))
    if fault := content.why_not_together(refinements):
        raise file.error(["player", "refinements"], fault)
    if (species := raw.player.species) not in content.species:
        raise file.error(["player", "species"], unknown("species", species, content.species))
    weapon = None if raw.player.weapon is None else to_id(raw.player.weapon)
    weapons = [kind.id for kind in content.items.values() if kind.weapon]
    if weapon is not None and weapon not in weapons:
        raise file.error(["player", "weapon"], unknown("weapon", weapon, weapons))
    for index, spec in enumerate(raw.player.worn):
        try:
            if not content.items[content.item(spec).kind].slot:
                raise ValueError(f"{spec} cannot be worn or wielded")
        except ValueError as error:
            raise file.error(["player", "worn", index], str(error)) from error
    wand = None if raw.player.wand is None else to_id(raw.player.wand)
    wands = [kind.id for kind in content.items.values() if kind.category == "wand"]
    if wand is not None and wand not in wands:
        raise file.error(["player", "wand"], unknown("wand", wand, wands))
    potions = [kind.id for kind in content.items.values() if kind.category == "potion"]
    for index, potion in enumerate(raw.player.potions):
        if potion not in potions:
            raise file.error(["player", "potions", index], unknown("potion", potion, potions))
    if (status := raw.player.status) is not None and status not in content.statuses:
        raise file.error(["player", "status"], unknown("status", status, content.statuses))
    if raw.lesson and not (spells or weapon):
        raise file.error(["lesson"], "needs [player] spells or a weapon, to teach")
    if raw.player.damage and not spells:
        raise file.error(["player", "damage"], "needs spells, the list of those that it is for")
    knows_all = raw.player.spells is None and not raw.lesson
    known = None if knows_all else spells
    return evolve(raw.player, spells=known, refinements=refinements, weapon=weapon, wand=wand)


def _rows(file: TomlFile, raw: SceneFile) -> tuple[str, ...]:
    rows = textwrap.dedent(raw.map).strip("\n").split("\n")
    if max(len(rows), *map(len, rows)) > LARGEST_MAP:
        raise file.error(["map"], f"is larger than the limit of {LARGEST_MAP}x{LARGEST_MAP}")
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph not in TERRAIN and glyph not in raw.legend and glyph not in "@ ":
                line = file.find(re.compile(re.escape(row)), file.line_of(["map"]) or 1)
                cause = f"map: {glyph!r} at {x},{y} is neither terrain nor in the legend"
                raise FileError(file.name, line or file.line_of(["map"]), cause)
    if (players := raw.map.count("@")) != 1:
        raise file.error(["map"], f"must have one @ for the player, not {players}")
    return tuple(rows)


def _steps(content: Content, file: TomlFile, raw: SceneFile) -> tuple[Step, ...]:
    steps, turns = [], 0
    for index, text in enumerate(raw.script):
        try:
            steps.append(step := parse_step(content, text))
            turns += step.turns if isinstance(step, Pause) else 1
            if turns > MOST_TURNS:
                raise ValueError(f"the script is longer than the limit of {MOST_TURNS:,} turns")
        except ValueError as error:
            raise file.error(["script", index], str(error)) from error
    return tuple(steps)
