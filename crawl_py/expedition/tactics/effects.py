"""What an ability would do. Previews show these values, and the rules roll against them."""

from collections.abc import Mapping
from typing import Any

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.events import Gait
from crawl_py.expedition.tactics.lines import Path
from crawl_py.geometry.point import Point

# Damage and durations are reckoned in hundredths, and rounded at random, so that every per cent
# of a bonus counts even on a blow of 3.
WHOLE = 100


@frozen
class Affliction:
    """A condition to be given, for good or ill. With a `duration` of None it has no end."""

    name: str
    duration: int | None = WHOLE
    chance: int = 100
    amount: int = 0
    doses: tuple[int, ...] = ()
    along_with: str = ""  # Another condition, which lasts just as long.

    def summary(self, through: int) -> str:
        """`through` is the percentage of each dose that the victim's defences let in."""
        odds = f"{self.chance}% " if self.chance < 100 else ""
        if self.doses:
            least = sum(dose * through // 100 for dose in self.doses)
            most = sum(-(-dose * through // 100) for dose in self.doses)
            return f"{odds}{_span(least, most)} poison"
        if self.name == "shielded":
            return f"{self.amount} shield"
        turns = self.duration or WHOLE
        length = f" {_span(turns // WHOLE, -(-turns // WHOLE))} turns" if turns > WHOLE else ""
        return f"{odds}{self.along_with or self.name}{length}"


@frozen
class Crash:
    """What a foe that is pushed or pulled runs into: a `module`, or else a chasm."""

    cell: Point
    module: int | None = None


@frozen(kw_only=True)
class Effect:
    """What happens to one unit, with some `chance`, or else `otherwise` does.

    Of the effects of a plan that are `drawn`, just one happens. `damage` is before the target's
    defences, which let `through` per cent of it in. It is moved along `path`, or to one of
    `landings`.
    """

    target: int
    at: Point
    chance: int = 100
    drawn: bool = False
    otherwise: "Effect | None" = None
    damage: int = 0
    through: int = 100
    crit: int = 0
    multiplier: int = 100
    kill: int = 0  # The chance to kill outright, in hundredths of a per cent.
    heal: int = 0
    cures: tuple[str, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    path: Path = ()
    landings: Path = ()
    gait: Gait = "push"
    crash: Crash | None = None
    turns: Point | None = None  # The new aim of a foe's shown attack.
    spoils: bool = False  # A foe loses its shown attack.
    gain: int = 0  # Of a hero's resource.
    again: bool = False  # A hero may use another ability.
    runs: bool = False  # A hero keeps its steps.

    @property
    def low(self) -> int:
        return self.damage * self.through // (100 * WHOLE)

    @property
    def high(self) -> int:
        """The most damage, short of a critical hit."""
        return -(-self.damage * self.through // (100 * WHOLE))

    @property
    def summary(self) -> str:
        parts = [f"{_span(self.low, self.high)} damage"] if self.damage else []
        if self.crash:
            parts = [
                f"{'hits a module' if self.crash.module else 'goes over the edge'} for {self.high}"
            ]
        if self.damage and self.crit:
            parts.append(f"{self.crit}% x{self.multiplier / 100:g}")
        if self.kill:
            parts.append(f"{min(100, self.kill / 100):g}% kill")
        if self.heal:
            parts.append(f"heals {self.heal}")
        if self.cures:
            parts.append("cured")
        parts += [affliction.summary(self.through) for affliction in self.afflictions]
        if self.path or self.landings:
            cells = sum(map(abs, self.path[-1].minus(self.at))) if self.path else 1
            parts.append(f"{'pushed' if self.gait == 'push' else 'pulled'} {cells}")
        extras = {
            "attack turned": self.turns,
            "startled": self.spoils,
            f"gains {self.gain}": self.gain,
            "acts again": self.again,
            "may move on": self.runs,
        }
        parts += [words for words, holds in extras.items() if holds]
        odds = "if picked: " if self.drawn else f"{self.chance}%: " if self.chance < 100 else ""
        rest = f", or else {self.otherwise.summary}" if self.otherwise else ""
        return f"{odds}{', '.join(parts) or 'no effect'}{rest}"


@frozen(kw_only=True)
class Plan:
    """`path` is the hero's own move. A summon appears on `site`, or the one there turns dire."""

    refusal: str = ""
    cells: Path = ()
    flight: Path = ()
    path: Path = ()
    site: Point | None = None
    wings: Path = ()  # The other cells of a wide wall.
    effects: tuple[Effect, ...] = ()
    cost: Mapping[str, int] = field(factory=dict)
    note: str = ""  # What the effects leave unsaid.

    def effects_on(self, target: int) -> list[Effect]:
        return [effect for effect in self.effects if effect.target == target]

    def kills(self, unit: Unit) -> bool:
        """For sure."""
        return unit.is_sure_to_die_of(self.toll(unit.id)[0])

    def toll(self, target: int) -> tuple[int, int]:
        """The least and the most that a unit will lose, critical hits and outright kills aside."""
        effects = self.effects_on(target)
        sure = sum(e.low if e.chance == 100 and not e.drawn else _least(e) for e in effects)
        return sure, sum(effect.high for effect in effects)

    def summary(self, target: int) -> str:
        parts = [effect.summary for effect in self.effects_on(target)]
        if len(parts) > 1 and len(set(parts)) == 1:
            return f"{len(parts)} times {parts[0]}"
        return ", then ".join(parts)


def percent_taken(target: Unit, school: str) -> int:
    """The percentage that a unit takes of the damage from this class of hero, or from a foe."""
    return (100 - target.guard) * max(0, 100 - target.bonus.resists.get(school, 0)) // 100


def plain_damage(attacker: Unit, target: Unit, hundredths: int, **more: Any) -> Effect:
    """Damage that owes nothing to a weapon, such as a collision's."""
    extra = attacker.knack("ogre_damage") if target.family == "ogre" else 0
    damage = hundredths * attacker.power * (100 + extra) // 10_000  # Both are percentages.
    share = percent_taken(target, attacker.calling)
    return Effect(target=target.id, at=target.at, damage=damage, through=share, **more)


def hit(attacker: Unit, target: Unit, hundredths: int, **more: Any) -> Effect:
    """A blow, shot or spell, with what the attacker's gear adds to it."""
    if attacker.side != target.side:
        bonus = attacker.bonus.damage if hundredths > 0 else 0  # It arms no harmless ability.
        hundredths += WHOLE * (attacker.knack("damage") + bonus)
    if target.family == "drake" and (odds := attacker.knack("drake_kill")):
        more["kill"] = odds * 100
    if target.family == "slime" and (odds := attacker.knack("slime_stun")):
        more["afflictions"] = (*more.get("afflictions", ()), Affliction("stunned", chance=odds))
    return plain_damage(attacker, target, hundredths, **more)


def strengthened(hero: Unit, amount: int) -> int:
    """Healing and shields grow with a hero's power, as damage does."""
    return amount * hero.power // 100


def no_damage(target: Unit, *afflictions: Affliction, **more: Any) -> Effect:
    """An effect that only heals, moves or gives conditions."""
    return Effect(target=target.id, at=target.at, afflictions=afflictions, **more)


def _least(effect: Effect) -> int:
    return min(effect.low, effect.otherwise.low) if effect.otherwise else 0


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
