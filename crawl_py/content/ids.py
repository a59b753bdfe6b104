"""The ids that Python code names. Content that lacks one is refused when it is loaded.

A function or table that holds only such ids is annotated with these types, for mypy to check.
Others, such as `give_status`, take any id: `tests/content/test_ids.py` reads their callers.
"""

from collections.abc import Mapping
from typing import Literal, get_args

TerrainId = Literal[
    "unseen", "floor", "rock", "permarock", "stone", "metal", "crystal", "glass", "tree",
    "closed-door", "shallow-water", "deep-water", "lava", "bog", "web", "teleport-trap", "shop",
    "stairs-up", "stairs-down", "webbed-stairs", "hatch-up", "hatch-down", "shaft", "exit",
    "nest-entrance", "arch", "statue", "idol", "fountain", "sparkling-fountain", "dry-fountain",
    "blood-fountain", "fallen-stairs", "ley-stone", "portal-exit", "plinth", "trodden-ground",
    "ghost-seal",
]  # fmt: skip

PLINTH: TerrainId = "plinth"  # A branch's prize lies on it.
UNIQUES_POST: TerrainId = "trodden-ground"  # A unique starts on it, in a vault cut for its trick.
GHOST_SEAL: TerrainId = "ghost-seal"

StatusId = Literal[
    "afraid", "bared", "berserk", "bog-trail", "brilliance", "channelling", "constricted",
    "corroded", "exposed", "haste", "invisible", "might", "overbalanced", "revealed", "slow",
    "leashed", "teleporting", "tethered", "unshelled", "wary", "webbed",
]  # fmt: skip

MonsterId = Literal[
    "battlesphere", "orb", "prism", "wisp", "zombie", "dummy", "chaser",
    "hellspider", "spiderling", "bolas-spider", "bombardier-beetle", "brood-mother",
    "emperor-scorpion", "ghost-moth", "moth-of-wrath", "ram-beetle", "scythe-mantis", "wolf-spider",
    "jumping-spider", "redback", "player-ghost",
]  # fmt: skip

PLAYER_GHOST: MonsterId = "player-ghost"

SpellId = Literal[
    "magic-dart", "noxious-bog", "hellspider-web-spit",
    "hellspider-fire-spit", "hellspider-fire-breath",
    "hellspider-cold-spit", "hellspider-cold-breath",
    "hellspider-electricity-spit", "hellspider-electricity-breath",
    "hellspider-poison-spit", "hellspider-poison-breath",
    "hellspider-negative-spit", "hellspider-negative-breath",
    "hellspider-acid-spit", "hellspider-acid-breath",
]  # fmt: skip

ItemId = Literal[
    "gold", "gossamer-rune",
    "potion-of-brilliance", "potion-of-curing", "potion-of-fury", "potion-of-haste",
    "potion-of-heal-wounds", "potion-of-magic", "potion-of-might",
    "scroll-of-acquirement", "scroll-of-blinking", "scroll-of-fear", "scroll-of-identify",
    "scroll-of-insight", "scroll-of-summoning", "scroll-of-teleportation",
]  # fmt: skip

BrandId = Literal["flaming", "freezing"]

# By the name of the table.
NAMED_IDS: Mapping[str, tuple[str, ...]] = {
    "terrain": get_args(TerrainId),
    "statuses": get_args(StatusId),
    "monsters": get_args(MonsterId),
    "spells": get_args(SpellId),
    "items": get_args(ItemId),
    "brands": get_args(BrandId),
    "clouds": ("flame",),
    "branches": ("dungeon", "nest"),
    "resistances": ("hero", "monster"),
    "species": ("human",),
    "backgrounds": ("conjurer",),
}
