"""The closed vocabulary of the tables."""

from typing import Literal

from crawl_py.core.records import frozen

# fmt: off
Rank = Literal["vermin", "minion", "horde", "weird", "boss"]
Kin = Literal[
    "aquatic", "beast", "caster", "chaos", "construct", "demon", "dragon", "flying", "folk",
    "fungus", "giant", "goblin", "insect", "mindless", "ooze", "orc", "spirit", "troll", "undead",
    "vampire", "were",
]
Hazard = Literal[
    "cold", "disease", "fall", "fear", "fire", "gaze", "holy", "infection", "lightning", "magic",
    "poison", "sleep", "spores", "trap", "water",
]
Circumstance = Literal[
    "minor", "major", "final", "first-round", "outnumbered", "fleeing",  # Of the fight.
    "corridor", "room", "wide",  # Of the tile. A wide room is four squares across.
    "front", "rear", "wounded", "nimble",  # Of the hero. Wounded is half Life or less.
    "expert", "heroic", "legendary",  # The party's tier is this or higher.
]
Tag = Literal[Rank, Kin, Hazard, Circumstance]

Stat = Literal[
    # Added to a hero's roll.
    "attack", "defence", "save", "cast", "bash", "pick", "disarm", "stealth", "learning",
    "damage",  # More wounds to a major foe, for each hit.
    "follow-up",  # More attacks in a round, each after a hit.
    "reach",  # Above 0, the hero attacks from the rear of a corridor.
    "immunity",  # Above 0, the hero needs no save.
    "healing",  # More Life for each healing that the hero gives.
    "blade-dance",  # More Panache spent on one roll.
    "life", "sanity", "slots", "rage", "luck", "panache",  # How much the hero can hold.
    # The party uses its best.
    "search",
    "dread",  # Taken from the morale of foes.
    "leadership",  # Added to the morale of retainers.
    "alertness",  # Taken from the chance in six of surprise or of wanderers.
    "mending",  # Life for the worst hurt, after each fight won.
    "greed",  # More gold found, in percent.
    "haggling",  # Off prices in the shop, in percent.
    "tracking",  # Off the Clues that find a vampire.
    "rests",  # More rests in a dungeon.
]
Pool = Literal["slots", "rage", "luck"]

Sort = Literal[
    "gold", "food", "clue", "gem", "scroll", "potion", "magic-item", "crystal", "animal",
    "gear", "supply",
]
Payment = Literal[Sort, "blood"]
Slot = Literal["weapon", "armour", "shield", "charm"]
Training = Literal["hand-weapon", "great-weapon", "bow", "light", "heavy", "shield", "magic"]

Reaction = Literal[
    "flee", "flee-if-outnumbered", "peace", "help", "quest", "trial", "bribe", "trade", "sleep",
    "fight", "fight-to-death",
]
Who = Literal[
    "hero",  # Whoever is concerned: the victim, the caster, the drinker. Or else one at random.
    "first", "last", "front", "rear", "random", "all",
    "neediest",  # The worst hurt of those whom it would help.
]
Deed = Literal["slay", "explore", "peace", "search", "open", "disarm", "secret", "win"]
Way = Literal["bash", "pick", "spell", "clue"]
Dice = Literal["d6", "2d6", "d8", "d10", "d12", "d66"]
# fmt: on

MINOR_RANKS: tuple[Rank, ...] = ("vermin", "minion")
_PARTS = {"third": 3, "half": 2, "full": 1}


@frozen
class Perk:
    """A standing change to a stat, if any of `when` holds (or it is empty) and none of `unless`."""

    stat: Stat
    add: int = 0
    levels: Literal["none", "third", "half", "full"] = "none"  # How much of the level is added too.
    when: tuple[Tag, ...] = ()
    unless: tuple[Tag, ...] = ()

    def size(self, level: int) -> int:
        return self.add if self.levels == "none" else self.add + level // _PARTS[self.levels]
