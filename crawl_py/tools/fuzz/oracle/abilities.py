"""Whom a hero's ability should touch and move, worked out from the picture alone."""

from collections.abc import Mapping, Set
from itertools import permutations

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.tools.fuzz.arena import DEEP_WATER, Arena, Cell
from crawl_py.tools.fuzz.oracle.lines import crossed, distance

_FOES = "mwyufsci"
_LIVING_ALLIES = "@a"
_FIXED = "syb"  # Nothing pushes or pulls the steadfast, the frozen or a module.


@frozen
class Forecast:
    """`moves` has the cells where each unit that is moved may end. `cells` is an area, if any."""

    victims: Set[Cell] = frozenset()
    cells: frozenset[Cell] | None = None
    moves: Mapping[Cell, frozenset[Cell]] = field(factory=dict)


def steps(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@frozen
class Oracle:
    """An `i` on the arena is really there, though the hero does not know of it."""

    arena: Arena
    numbers: Mapping[str, int]
    aim: Cell
    shadow: int

    def forecast(self, ability: str) -> Forecast | None:
        """None if it should be refused."""
        match ability:
            case "protect":
                beside = self._area(self._hero, 1) - {self._hero}
                return Forecast({self._hero}, beside)
            case "stealth" | "shadowsense":
                return Forecast({self._hero})
            case "longshot" | "piercing-shot" | "fire-shot" | "force-shot" | "rapid-shot":
                return self._arrow()
            case "charge":
                return self._charge()
            case "shadowstrike":
                return self._shadowstrike()
            case "pull":
                return self._pull()
            case "doom-scarab" | "roving-eye":
                return self._send(ability)
        return self._spell(ability) if self._has_line() else None

    @property
    def _hero(self) -> Cell:
        return self.arena.caster

    def _get(self, name: str) -> int:
        return self.numbers.get(name, 0)

    def _is(self, cell: Cell, glyphs: str) -> bool:
        return self.arena.glyph(cell) in glyphs

    def _is_known_foe(self, cell: Cell) -> bool:
        return self._is(cell, _FOES.replace("i", ""))

    def _is_free(self, cell: Cell, flies: bool = False) -> bool:
        return self._is(cell, ".~>" + DEEP_WATER if flies else ".~>")

    def _line(self, origin: Cell, end: Cell) -> list[list[Cell]]:
        return [crossed(origin, end, step) for step in range(1, distance(origin, end) + 1)]

    def _is_clear(self, origin: Cell, end: Cell) -> bool:
        return all(any(map(self.arena.is_open, step)) for step in self._line(origin, end))

    def _has_line(self) -> bool:
        def lets_by(cell: Cell) -> bool:
            blocks = self._is_known_foe(cell) and cell != self.aim and not self._get("past_foes")
            return self.arena.is_open(cell) and not blocks

        in_range = steps(self._hero, self.aim) <= self.numbers["range"]
        return in_range and all(any(map(lets_by, s)) for s in self._line(self._hero, self.aim))

    def _area(self, centre: Cell, radius: int, square: bool = False) -> frozenset[Cell]:
        measure = distance if square else steps
        near = (cell for cell in self.arena.glyphs if measure(centre, cell) <= radius)
        return frozenset(cell for cell in near if self._is_clear(centre, cell))

    def _spell(self, ability: str) -> Forecast | None:
        aim, own = self.aim, self._area(self.aim, self._get("radius"), bool(self._get("square")))

        def everyone(cells: frozenset[Cell], glyphs: str) -> Forecast:
            return Forecast({cell for cell in cells if self._is(cell, glyphs)}, cells)

        match ability:
            case "shield":
                return everyone(own, _LIVING_ALLIES)
            case "renewal":
                return everyone(own, _LIVING_ALLIES + "u")
            case "fireball":
                return everyone(own, _LIVING_ALLIES + _FOES)
            case "magic-wall" | "sledge-monkey" | "living-tree":
                aura = self._area(aim, self._get("radius"), square=True)
                return Forecast(cells=aura) if self._is_free(aim) else None
            case "heal" | "restore":
                return Forecast({aim}) if self._is(aim, _LIVING_ALLIES + "u") else None
            case "rally" | "invisibility" if not self._is(aim, _LIVING_ALLIES):
                return None
            case "rally":
                radius = self._get("spread_range") if self._get("spread") else 0
                return everyone(self._area(aim, radius), _LIVING_ALLIES)
            case "invisibility":
                return everyone(own, _LIVING_ALLIES)
        if not self._is_known_foe(aim):
            return None
        if ability == "fear" and self._get("spread"):
            return everyone(own, _FOES)
        return Forecast({aim, *self._chained()}, moves=self._push(aim))

    def _chained(self) -> list[Cell]:
        """Of foes equally near, the first in reading order."""
        others = [
            cell
            for cell in self.arena.creatures
            if self._get("chain") and self._is_known_foe(cell) and cell != self.aim
            if steps(self.aim, cell) <= self._get("range") and self._is_clear(self.aim, cell)
        ]
        return sorted(others, key=lambda cell: steps(self.aim, cell))[:1]

    def _push(self, victim: Cell) -> dict[Cell, frozenset[Cell]]:
        dx, dy = victim[0] - self._hero[0], victim[1] - self._hero[1]
        way = (dx // abs(dx), 0) if abs(dx) >= abs(dy) else (0, dy // abs(dy))
        end = victim
        for _ in range(0 if self._is(victim, _FIXED) else self._get("push")):
            onward = end[0] + way[0], end[1] + way[1]
            if not self._is_free(onward, self._is(victim, "f")):
                break
            end = onward
        return _move(victim, end)

    def _arrow(self) -> Forecast | None:
        least, most = self._get("least"), self._get("victims") or 1
        if self.aim not in self.arena.glyphs:
            return None
        if not least <= steps(self._hero, self.aim) <= self._get("range"):
            return None
        struck, end = [], self._hero
        for options in self._line(self._hero, self.aim):
            free = [cell for cell in options if self.arena.is_open(cell)]
            if not free:
                break
            # On the edge between two cells, only a piercing arrow takes the one with a foe.
            end = next((c for c in free if self._is_known_foe(c) == (most > 1)), free[0])
            if self._is(end, _FOES):
                struck.append(end)
            if len(struck) == most or self._is(end, "y"):
                break
        if steps(self._hero, (struck or [end])[0]) < least:
            return Forecast()
        strays = {c for c in self.arena.creatures if steps(c, end) == 1 and self._is(c, _FOES)}
        moves = self._push(struck[0]) if struck else {}
        return Forecast({*struck, *(strays if self._get("stray") else ())}, moves=moves)

    def _pull(self) -> Forecast | None:
        aim, teleports = self.aim, self._get("teleports")
        if not (self._is(aim, "a") or self._is_known_foe(aim)) or self._is(aim, _FIXED):
            return None
        if not (steps(self._hero, aim) <= self._get("range") if teleports else self._has_line()):
            return None
        here = end = aim
        for _ in range(self._get("pull")):
            (x, y), dx, dy = here, self._hero[0] - here[0], self._hero[1] - here[1]
            ways = [(abs(dx), 1, (x + _sign(dx), y)), (abs(dy), 0, (x, y + _sign(dy)))]
            nearer = [cell for gap, _, cell in sorted(ways, reverse=True) if gap]
            free = [cell for cell in nearer if self._is_free(cell, self._is(aim, "f"))]
            if not teleports and nearer[0] not in free and self._falls(aim, nearer[0]):
                break
            here = next(iter(nearer if teleports else free), here)
            end = here if here in free else end
        return Forecast({aim}, moves=_move(aim, end))

    def _falls(self, victim: Cell, cell: Cell) -> bool:
        return self._is_known_foe(victim) and self._is(cell, DEEP_WATER)

    def _charge(self) -> Forecast | None:
        hero, aim = self._hero, self.aim
        if steps(hero, aim) != self._get("range"):
            return None
        moves, victims = _move(hero, aim), set()
        if self._is_known_foe(aim) and self._get("knocks") and not self._is(aim, _FIXED):
            moves[aim] = frozenset(
                cell
                for cell in self.arena.glyphs
                if (steps(aim, cell), steps(hero, cell)) == (1, steps(hero, aim) + 1)
                and self._is_free(cell, self._is(aim, "f"))
            )
            victims.add(aim)
        if not (moves.get(aim) or self._is_free(aim)) or not (paths := self._charging_paths()):
            return None
        path = max(paths, key=lambda cells: sum(map(self._is_known_foe, cells)))
        foes = [c for c in path if self._is_known_foe(c)] + [c for c in path if self._is(c, "i")]
        trampled = foes[: self._get("victims")]
        return Forecast({*victims, *trampled}, frozenset([*path, aim]), moves)

    def _charging_paths(self) -> list[list[Cell]]:
        """The cells between the hero and the aim. Those that turn latest come first."""
        (x, y), dx, dy = self._hero, self.aim[0] - self._hero[0], self.aim[1] - self._hero[1]
        across, down = [(_sign(dx), 0)] * abs(dx), [(0, _sign(dy))] * abs(dy)
        orders = dict.fromkeys(permutations(across + down if abs(dx) > abs(dy) else down + across))
        paths = [
            [
                (x + sum(step[0] for step in order[:n]), y + sum(step[1] for step in order[:n]))
                for n in range(1, len(order))
            ]
            for order in orders
        ]
        barred = "y" if self._get("leaps") else "y" + DEEP_WATER
        return [
            p for p in paths if all(self.arena.is_open(c) and not self._is(c, barred) for c in p)
        ]

    def _shadowstrike(self) -> Forecast | None:
        foes = {
            c for c in self.arena.creatures if steps(c, self.aim) == 1 and self._is_known_foe(c)
        }
        in_range = 100 * steps(self._hero, self.aim) <= self._get("per_shadow") * self.shadow
        if not (foes and in_range and self._is_free(self.aim)):
            return None
        return Forecast(foes, moves=_move(self._hero, self.aim))

    def _send(self, ability: str) -> Forecast | None:
        aim, flies = self.aim, ability == "roving-eye" or bool(self._get("flies"))
        beside = (cell for cell in self.arena.glyphs if steps(cell, self._hero) == 1)
        has_room = any(self._is_free(cell, flies) for cell in beside)
        stands = self.arena.is_open(aim) and (flies or not self._is(aim, DEEP_WATER))
        fit = aim in self.arena.glyphs if ability == "roving-eye" else stands
        in_range = steps(self._hero, aim) <= self._get("range")
        return Forecast() if has_room and fit and in_range else None


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _move(origin: Cell, end: Cell) -> dict[Cell, frozenset[Cell]]:
    return {origin: frozenset([end])} if end != origin else {}
