"""The words that rules, screens and the manual share."""

from collections.abc import Mapping

from crawl_py.core.records import frozen

POISON = "poisoning"  # The cause of a dose's damage.
HEAT = "heat"  # The cause of damage by the crystal, in a battle that has gone on too long.
FALL, CRASH = "fall", "crash"  # The causes of damage by a chasm and by a module.
CRITICAL, OUTRIGHT = "critical", "outright"  # The verbs of such damage.


@frozen
class ConditionKind:
    word: str
    onset: str
    meaning: str
    harmful: bool = False


CONDITIONS: Mapping[str, ConditionKind] = {
    "stunned": ConditionKind(
        "stunned", "is stunned", "Cannot move or act, and loses its shown attack.", True
    ),
    "frozen": ConditionKind(
        "frozen", "is encased in ice", "Nothing moves it, passes it or shoots through it.", True
    ),
    "slowed": ConditionKind("slowed", "is slowed", "Its speed is 2.", True),
    "crippled": ConditionKind("crippled", "is crippled", "Does half damage.", True),
    "feared": ConditionKind(
        "afraid",
        "is terrified",
        "Loses its shown attack, and runs until it is hurt or gains another ailment.",
        True,
    ),
    "poisoned": ConditionKind(
        "poisoned", "is poisoned", "Takes a dose as each of the foes' phases begins.", True
    ),
    "shielded": ConditionKind("shielded", "is shielded", "Loses temporary health first."),
    "protecting": ConditionKind(
        "protecting",
        "stands guard",
        "Takes less damage, and takes blows for adjacent allies while able to act.",
    ),
    "stealth": ConditionKind(
        "hidden",
        "slips into stealth",
        "Never aimed at, engaged or held, until it attacks or somebody walks into it.",
    ),
    "invisible": ConditionKind("invisible", "turns invisible", "In stealth, at no cost in Shadow."),
    "freed": ConditionKind("freed", "shakes free", "Neither engaged nor held, for this phase."),
    "sensing": ConditionKind("sensing", "listens to the shadows", "Senses foes through walls."),
}
AILMENTS = tuple(name for name, kind in CONDITIONS.items() if kind.harmful)

GRIPS = {
    "engaged": "Walking away from the foe's attack costs this turn's ability.",
    "held": "Cannot walk, until the foe is moved, stunned, frightened or killed.",
}
