"""Where the bot would have a hero stand.

Shown attacks are exact. The danger of the round after is judged by distance alone, which is cheap.
"""

from collections.abc import Mapping
from functools import cached_property

from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import PARTY
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.lines import clear_line, is_hazard, line_between, steps_along
from crawl_py.expedition.tactics.plans import span
from crawl_py.expedition.tactics.policy.stakes import Stakes
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.geometry.point import Point

_LEASH = 4  # How far a hero may stray before it minds.
_POST_LEASH = 9  # How far from its post a foe draws a hero.
_BRAWLERS = ("defender", "assassin")
_NEEDS_NO_LINE = ("doom-scarab", "roving-eye", "shadowstrike", "charge")


def damage_per_turn(foe: Unit) -> float:
    """About what a foe does in a turn. Those that bring more foes count for them too."""
    if foe.kind == "burrow":
        return foe.max_hp
    damage = foe.attack.damage * foe.power / 100 if foe.attack else 0
    return damage + (4 if foe.nature.raises else 0)


class Positioning:
    """A hero moves once before its ability. One in a grip has only its own cell to act from."""

    def __init__(self, stakes: Stakes, hero: Unit, post: Point | None) -> None:
        self.stakes, self.board, self.hero, self.post = stakes, stakes.board, hero, post
        has_walked = hero.hero and hero.hero.walked and not hero.acted
        self.grip = self.board.grip_on(hero)
        self.steps = 0 if has_walked or self.grip else hero.steps
        self._stands: dict[tuple[int, int, Point, bool], Point | None] = {}

    @cached_property
    def foes(self) -> list[Unit]:
        """Nearest first."""
        return sorted(self.board.foes, key=lambda foe: distance(foe.at, self.hero.at))

    @cached_property
    def worst_foes(self) -> list[Unit]:
        """Those whose shown attacks would cost the most come first."""
        attacks = self.stakes.attacks
        return sorted(
            self.foes, key=lambda foe: -self.stakes.menace(attacks.get(foe.id), self.hero)
        )

    @cached_property
    def allies(self) -> list[Unit]:
        return [u for u in self.board.units.values() if u.side == PARTY and not u.is_structure]

    @cached_property
    def _threats(self) -> list[tuple[int, int, int, float]]:
        return [
            (*foe.at, foe.speed + foe.attack.range, damage_per_turn(foe))
            for foe in self.foes[:6]
            if foe.attack and not foe.is_helpless
        ]

    @cached_property
    def _home(self) -> Point:
        if self.post:
            return self.post
        others = [other.at for other in self.board.heroes if other.id != self.hero.id]
        return min(others, key=lambda at: distance(at, self.hero.at), default=self.hero.at)

    @cached_property
    def _caution(self) -> float:
        hero = self.hero
        if hero.hidden:
            return 0
        frailty = 1 - hero.hp / hero.max_hp
        return (0 if hero.calling in _BRAWLERS else 0.06) + 0.25 * max(0, frailty - 0.5)

    def danger(self, cell: Point) -> float:
        (x, y), total = cell, 0.0
        for foe_x, foe_y, far, hurt in self._threats:
            if abs(x - foe_x) + abs(y - foe_y) <= far:
                total += hurt  # Not `sum`, which rounds floats differently from Python 3.12 on.
        return total

    @cached_property
    def _merits(self) -> Mapping[Point, float]:
        """A score for each cell in reach, best first. Walking, straying and danger all cost."""
        cells = reachable(self.board, self.hero.id) if self.steps else {self.hero.at: 0}
        (home_x, home_y), caution, walls = self._home, self._caution, self.board.walls
        threats = self._threats if caution else []
        marks = self.stakes.marks
        stride = 0.3 if "stealth" in self.hero.conditions else 0.01
        merits = {}
        for cell, steps in cells.items():
            x, y = cell
            strayed = abs(x - home_x) + abs(y - home_y) - _LEASH
            merit = -stride * steps - (0.15 * strayed if strayed > 0 else 0) - 3 * (cell in walls)
            if cell in marks:
                merit -= self.stakes.pain_at(self.hero, cell)
            for foe_x, foe_y, far, hurt in threats:
                gap = abs(x - foe_x) + abs(y - foe_y)
                if gap <= far:
                    merit -= caution * hurt * (1.5 - 0.5 * gap / far)
            merits[cell] = merit
        return dict(sorted(merits.items(), key=lambda pair: -pair[1]))

    def merit_after(self, stand: Point, planned: Plan) -> float:
        """One who acts before moving can still go to the best cell."""
        hero, stakes = self.hero, self.stakes
        if planned.path:
            stuck = 0 if self.steps else stakes.pain_at(hero, hero.at)
            return stuck - stakes.pain_at(hero, planned.path[-1])
        if stand == hero.at:
            return 0
        return self._merits[stand] - next(iter(self._merits.values()))

    def escape(self) -> tuple[Point, float] | None:
        """Where an engaged hero would break away to, and what that would spare it."""
        if self.grip != "engaged":
            return None
        hero, pain, steps = self.hero, self.stakes.pain_at, reachable(self.board, self.hero.id)
        cell = min(steps, key=lambda cell: (pain(hero, cell), steps[cell]))
        spared = pain(hero, hero.at) - pain(hero, cell)
        return (cell, spared) if spared > 0 else None

    def stands_for(self, ability: str, aim: Point | None) -> list[Point]:
        """The cells from which to try an aim: this one or the best, and one that does more."""
        if ability == "protect" and self.steps:
            return list(dict.fromkeys((self.hero.at, self._protecting_stand())))
        if aim is None or aim == self.hero.at:
            return [self.hero.at]
        key = *span(self.hero, ability), aim, ability not in _NEEDS_NO_LINE
        if key not in self._stands:
            self._stands[key] = self._stand(*key)
        plain = self._stands[key]
        clever = self._piercing_stand if ability == "piercing-shot" else self._crashing_stand
        stands = (plain, clever(ability, aim) if plain and self.steps else None)
        return [cell for cell in dict.fromkeys(stands) if cell]

    def _protecting_stand(self) -> Point:
        """Beside whoever has the most at stake."""
        stakes = {
            n: stake for n, stake in self.stakes.at_stake.items() if stake > 0 and n != self.hero.id
        }
        ward = self.board.units[max(stakes, key=stakes.__getitem__)] if stakes else None
        beside = [cell for cell in around(ward.at) if cell in self._merits] if ward else []
        return max(beside, key=self._merits.__getitem__, default=self.hero.at)

    def _piercing_stand(self, ability: str, aim: Point) -> Point | None:
        """One from which another foe is on the way."""
        least, most = span(self.hero, ability)
        others = [foe.at for foe in self.foes if 0 < distance(foe.at, aim) <= most - least]
        for cell in self._merits if others else ():
            if least < distance(cell, aim) <= most:
                flight = {step for steps in line_between(cell, aim) for step in steps}
                on_way = [distance(cell, other) for other in others if other in flight]
                if on_way and min(on_way) >= least:
                    return cell
        return None

    def crashing_ways(self, ability: str, foe: Unit) -> list[Point]:
        """The directions from the hero to the foe in which this ability would crash it."""
        kit, ways = self.hero.kit, []
        shoves = [
            (rider.push, rider.pull)
            for rider in kit.riders.get(ability, ())
            if rider.whom == "foes"
        ]
        shoves.append((kit.numbers[ability].get("push", 0), kit.numbers[ability].get("pull", 0)))
        push, pull = map(max, zip(*shoves, strict=True))
        for way in around(Point(0, 0)) if (push or pull) and not foe.is_fixed else ():
            cells = (foe.at.plus(way, n if push else -n) for n in range(1, (push or pull) + 1))
            stop = next((cell for cell in cells if not self.board.has_room(cell, foe.flies)), None)
            if stop and is_hazard(self.board, foe, stop):
                ways.append(way)
        return ways

    def _crashing_stand(self, ability: str, aim: Point) -> Point | None:
        foe = self.board.seen_at(aim)
        ways = self.crashing_ways(ability, foe) if foe and foe.side != PARTY else []
        least, most = span(self.hero, ability)
        is_pull = ability == "pull"  # The hazard must then lie between the two.
        for cell in self._merits if ways else ():
            gap = distance(cell, aim)
            if max(least, 1 + 2 * is_pull) <= gap <= most:
                offset = aim.minus(cell)
                is_lined_up = steps_along(offset)[0] in ways and not (is_pull and all(offset))
                if is_lined_up and self._sees(cell, aim):
                    return cell
        return None

    def _stand(self, least: int, most: int, aim: Point, lined: bool) -> Point | None:
        (x, y), here, least = aim, self.hero.at, max(1, least)
        if distance(here, aim) > most + self.steps:
            return None
        if least <= distance(here, aim) <= most and (not lined or self._sees(here, aim)):
            return here
        for cell in self._merits if self.steps else ():
            fits = least <= abs(cell[0] - x) + abs(cell[1] - y) <= most
            if fits and (not lined or self._sees(cell, aim)):
                return cell
        return None

    def _sees(self, stand: Point, aim: Point) -> bool:
        return distance(stand, aim) == 1 or bool(clear_line(self.board, PARTY, stand, aim))

    def resting_place(self) -> Point:
        """Where to end the phase, for a hero who has acted or can do nothing useful."""
        hero = self.hero
        if not self.steps:
            return hero.at
        post = self.post
        prey = next((f for f in self.foes if not post or distance(f.at, post) <= _POST_LEASH), None)
        if prey and hero.can_act and hero.hp * 3 > hero.max_hp:
            way = self.board.ground.distances(prey.at, hero.flies)
            if way.reaches(hero.at):
                gap = 1 if hero.calling in _BRAWLERS else 4
                return max(self._merits, key=lambda c: self._merits[c] - abs(way.at(c) - gap) / 2)
        if post and not prey and distance(hero.at, post) > 2:
            way = self.board.ground.distances(post, hero.flies)
            return max(self._merits, key=lambda c: self._merits[c] - max(2, way.at(c)))
        if hero.at not in self.stakes.marks and not (self._caution and self.danger(hero.at)):
            return hero.at
        best = next(iter(self._merits))
        return best if self._merits[best] > self._merits[hero.at] + 0.3 else hero.at
