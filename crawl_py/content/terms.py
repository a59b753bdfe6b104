"""The closed vocabularies that content is written in."""

from collections.abc import Mapping
from typing import Literal

Element = Literal["physical", "fire", "cold", "electricity", "poison", "negative"]

# Pips of resistance; below zero is a weakness.
Resistances = Mapping[Element, int]

Colour = Literal[
    "black", "blue", "green", "cyan", "red", "magenta", "brown", "lightgrey",
    "darkgrey", "lightblue", "lightgreen", "lightcyan", "lightred", "lightmagenta", "yellow",
    "white",
]  # fmt: skip

School = Literal[
    "conjuration", "hexes", "summoning", "necromancy", "translocation", "transmutation",
    "fire", "ice", "air", "earth", "poison",
]  # fmt: skip

Skill = Literal[
    "fighting", "short-blades", "long-blades", "axes", "maces", "polearms", "bows", "throwing",
    "armour", "dodging", "stealth", "spellcasting", School,
]  # fmt: skip

# Where a game can begin. Each is a branch, and every background has a kit for it.
DUNGEON, NEST = "dungeon", "nest"
START_BRANCHES = (DUNGEON, NEST)

Slot = Literal["weapon", "shield", "body", "head", "cloak", "hands", "feet", "ring", "amulet"]

Category = Literal[
    "weapon", "armour", "jewellery", "missile", "potion", "scroll", "wand", "book", "rune", "gold"
]

Trait = Literal[
    "aloof",  # A hero's anchored cast or technique is quicker away from foes, slower beside one.
    "anchored",  # Cannot blink or teleport.
    "blind",  # Senses only its neighbours, and strikes wildly.
    "blinks",  # Sometimes jumps a short way when it fights.
    "cleaves",  # Its blows also hit the other foes beside it.
    "clings",  # May stand over deep water, while a wall is beside it.
    "cold-blooded",  # Cold may slow it.
    "confused",  # Stumbles at random, and cannot cast.
    "conjured",  # Made by a spell: gives no experience, and ends when its maker leaves.
    "deathless",  # Driven off, not killed, at 0 HP.
    "diagonal-striding",  # A hero's strides go only along diagonals.
    "echo-heals",  # A hero's echo is HP in place of MP, and techniques have one too.
    "erratic",  # Flutters about between attacks.
    "far-casting",  # Its destructive spells reach one cell farther.
    "fleeing",
    "flying",
    "frosted",  # Its steps take half as long again.
    "heals-from-distortion",
    "held",  # Must break free before it can step.
    "helpless",  # Cannot act or dodge.
    "hopping",  # A hero cannot stride with a single step.
    "icy",  # Hailstorm spares it.
    "implacable",  # Cannot be pacified.
    "intangible",  # Nothing can hit it, and it stops nothing.
    "invisible",
    "jabs",  # With no way round a friend, it strikes over it.
    "jumps-clear",  # Hops to safety rather than drown.
    "keeps-away",  # Backs off to shoot.
    "knight-striding",  # A hero strides by knight's moves, in place of single steps.
    "long-striding",  # A hero's stride may go two cells in a line.
    "lunges",  # Follows and strikes twice, when a hero steps out of its reach.
    "nonliving",
    "opens-doors",
    "overdraws",  # A hero pays in HP for the MP that it lacks.
    "overreached",  # A spell that hits it returns most of its MP.
    "raging",  # Can only move and fight.
    "resonant",  # A hero's echo is doubled.
    "restless",  # A hero's stride adds no time, and an anchored cast without one takes longer.
    "revealed",  # Seen for now, even if invisible.
    "sees-invisible",
    "sidewinding",  # A hero's diagonal steps take 5 aut less.
    "sleepless",  # No spell puts it to sleep.
    "slippery",  # Nothing lunges after this hero.
    "slow-footed",  # Its steps take 14 aut.
    "stationary",
    "strideless",  # A hero who cannot stride.
    "summoned",  # Leaves no corpse and gives no experience.
    "swift",  # Its steps take 7 aut.
    "swims",
    "territorial",  # Never follows up or down stairs.
    "unbanishable",
    "unchanging",  # Polymorph fails, and so do most tries at a status that uniques resist.
    "undead",
    "unparried",  # No lone foe parries this hero's technique.
    "vaulting",  # A hero's stride may go over a neighbour, to the cell beyond.
    "wakeful",  # Never asleep.
    "warded",  # Half the blows of a hero's allies fail.
    "water-running",  # Its steps into water take 4 aut less.
    "web-walker",
]
