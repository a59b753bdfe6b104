"""All that a screen or a bot may know."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.delve.chart import Chart
from crawl_py.delve.tables.schema import Content
from crawl_py.engine.events import Ending

Stage = Literal["town", "explore", "door", "trap", "feature", "lull", "meeting", "fight", "over"]


@frozen
class Odds:
    label: str  # What this is the chance of, in a word or two.
    chance: Fraction
    partial: bool = False  # It leaves out some of the ways to that end.


@frozen
class Choice:
    verb: str
    subject: str  # The id of what it is about, if anything.
    hero: int | None
    key: str  # One character, unique within its menu.
    label: str
    odds: tuple[Odds, ...] = ()
    note: str = ""  # A longer word on what it does.
    grave: str = ""  # What cannot be undone about it, so that a screen asks first.
    target: int | None = None  # The hero whom it is done to or for.

    @property
    def id(self) -> str:
        return choice_id(self.verb, self.subject, self.hero, self.target)


def choice_id(verb: str, subject: str, hero: int | None, target: int | None) -> str:
    """`fight`, `buy:bow`, `cast:sleep:4`, `cast:heal:3:1`."""
    return ":".join(str(part) for part in (verb, subject, hero, target) if part)


@frozen
class Barred:
    """What a key would do, if it were open."""

    key: str
    label: str
    why: str
    wanted: bool  # It is for sale and would be of use: something to save for.


@frozen
class Menu:
    key: str
    label: str
    entries: "tuple[Choice | Menu, ...]"
    barred: tuple[Barred, ...]


@frozen
class HeroView:
    id: int
    name: str
    calling: str  # An id, as are the traits, skills, powers, gear and conditions.
    level: int
    die: int  # Its sides.
    life: int
    max_life: int
    fate: Literal["alive", "dead", "lost"]
    retainer: bool
    madness: int
    sanity: int  # More Madness than this, and the hero is lost.
    pools: Mapping[str, tuple[int, int]]  # What is left of how much: slots, rage, luck, panache.
    attack: int
    defence: int
    traits: tuple[str, ...]
    skills: tuple[str, ...]
    powers: tuple[str, ...]
    gear: Mapping[str, str]  # By slot.
    conditions: tuple[str, ...]
    hit: Fraction | None  # Against the foe at hand. None if the hero will not attack this round.
    block: Fraction | None
    blows: int  # Aimed at this hero in this round, if no foe falls first.
    drained: int = 0  # Levels lost to vampires.
    heavy: int = 0  # The damage of a heavy blow, if one of those is.
    risk: Fraction | None = None  # The chance that they kill the hero, if they could.
    covers: int | None = None  # The hero whose first blow this one takes.
    guards: int | None = None
    stance: str = ""  # What any Panache is spent on.
    more_risk: bool = False  # The hero could fall this round, and `risk` counts only the blows.


@frozen
class FoeView:
    kind: str
    name: str  # "5 goblins", "the ogre".
    note: str  # What is special about it.
    rank: str
    minor: bool
    final: bool
    level: int
    left: int  # Heads if minor, or else Life.
    full: int
    blows: int  # That it would strike this round.
    damage: int
    leader: str | None  # While the leader lives.
    leader_life: int
    leader_level: int  # That an attack on the leader must reach.
    reaction: str | None
    reactions: tuple[str, ...]  # What it would do on rolls of 1 to 6.
    round: int
    heavy_blow: str = ""  # The name of the one that it has readied,
    marked: int | None = None  # and the hero whom it is meant for.
    behind: int = 0  # How many more foes wait their turn.
    gloom: int = 0  # Taken off each attack, defence and spell.


@frozen
class GoalView:
    name: str
    text: str
    done: int
    count: int
    plot: bool
    villain: str = ""


@frozen
class Shown:
    """The parts of a view that rules work out. A replay stores them, since rules may change."""

    stage: Stage
    where: str  # "Town", "The Abyss", "The Forsaken Depths: ruins".
    prompt: str  # What the party faces, in a line.
    heroes: tuple[HeroView, ...]  # In marching order, then the retainers.
    foe: FoeView | None
    goals: tuple[GoalView, ...]


@frozen
class View(Shown):
    content: Content
    ending: Ending | None
    turn: int
    place: str  # The id of this dungeon's place or, in town, of the last or first one.
    chart: Chart | None  # None in town.
    pack: Mapping[str, int]  # By item id. It always has gold, food and clue.
    xp_rolls: int
    secrets: tuple[str, ...]  # The ids of those learnt.
    dungeons: int  # Entered so far.
    dungeons_won: int
    boss_slain: bool
    score: int
    menu: tuple[Choice | Menu, ...]  # What is open now. The first is the routine choice.
    choices: tuple[Choice, ...]  # The same, with every menu opened.
    barred: tuple[Barred, ...]
