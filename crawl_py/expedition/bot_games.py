"""The Expedition bot's games for `crawl-py bot`, and what they say about balance."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

from attrs import asdict, field

from crawl_py.core.intervals import mean_of, mean_text, wilson, win_rate
from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT, Rng
from crawl_py.engine.bot_game import Outcome, Verdict, count_failures
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event, Refused
from crawl_py.expedition.bot import POLICIES
from crawl_py.expedition.bot_counts import Counts
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.game import Game
from crawl_py.expedition.records import score
from crawl_py.expedition.setup import Setup, Unlocks
from crawl_py.expedition.tactics.classes import classes

# A run has stalled when this many commands open no door and leave no floor.
_STALL = 2000


@frozen
class Result:
    """`callings` are the classes that it began with. `rounds` are those of each floor reached."""

    seed: int
    party: tuple[str, ...]
    callings: tuple[str, ...]
    outcome: Outcome
    fate: str
    rounds: tuple[int, ...]
    commands: int
    level: int
    score: int
    counts: Counts = field(factory=Counts)


def series(name: str, first_seed: int, count: int) -> list[Setup]:
    """The seed picks the party, with every hero unlocked. The pairs of classes take turns."""
    data, pairs = catalogue(), list(combinations(classes(), 2))
    everything = Unlocks() | Unlocks(tuple(data.heroes), tuple(data.feats))
    result = []
    for seed in ((first_seed + n) % SEED_LIMIT for n in range(count)):
        rng = Rng(seed, "expedition/party")
        party = tuple(
            rng.choice([hero.id for hero in data.heroes.values() if hero.calling == calling])
            for calling in pairs[seed % len(pairs)]
        )
        result.append(Setup(name=name, seed=seed, party=party, unlocks=everything))
    return result


class ExpeditionBotGame:
    def __init__(
        self, game: Game, policy: str = "full", do: Callable[[Command], list[Event]] | None = None
    ) -> None:
        """`do` takes the place of `game.do`, to record or check each command on the way."""
        self._choose, self._counts = POLICIES[policy], Counts()
        self._game, self._do = game, do or game.do
        self._view = game.view  # Kept, since after a crash the game may be unable to make one.
        self._rounds: Counter[int] = Counter()
        self._commands, self._refusal = 0, ""

    @classmethod
    def new(cls, setup: Setup, policy: str = "full") -> "ExpeditionBotGame":
        return cls(Game.new(setup), policy)

    def give_command(self) -> None:
        game = self._game
        before, turn, command = self._view, game.turn, self._choose(self._view)
        events, self._view = self._do(command), game.view
        self._rounds[before.depth] += game.turn - turn
        self._counts.add(before, events)
        self._commands += 1
        if events and isinstance(events[0], Refused):
            self._refusal = f"{command} was refused: {events[0].reason}"

    def progress(self) -> object:
        return len(self._view.rooms)

    def verdict(self, idle: int) -> Verdict | None:
        if self._refusal:  # The bot would only give that command again.
            return "stall", self._refusal
        if idle > _STALL:
            return "stall", f"Stalled on floor {self._view.depth}"
        return (self._view.ending, self._game.fate) if self._view.ending else None

    def result(self, outcome: Outcome, fate: str) -> Result:
        view, seed, party = self._view, self._game.setup.seed, self._game.setup.party
        callings = tuple(catalogue().heroes[hero].calling for hero in party)
        rounds = tuple(self._rounds[depth + 1] for depth in range(view.depth))
        level = view.progress.tallies["level"]
        return Result(
            seed,
            party,
            callings,
            outcome,
            fate,
            rounds,
            self._commands,
            level,
            score(view),
            self._counts,
        )


def result_line(result: Result) -> str:
    who = f"seed {result.seed}, {' and '.join(result.party)}, level {result.level}"
    return f"{result.outcome:<5} {who}, {sum(result.rounds)} rounds: {result.fate}"


def _wins(results: Sequence[Result]) -> dict[str, Any]:
    depth = mean_of([len(result.rounds) for result in results])
    return win_rate([result.outcome for result in results]) | {"depth": depth}


def _floor(results: Sequence[Result], depth: int) -> dict[str, Any]:
    """Rounds are of those that came through."""
    reached = [result for result in results if len(result.rounds) >= depth]
    passed = [r for r in reached if len(r.rounds) > depth or r.outcome == "won"]
    lost = len(reached) - len(passed)
    return {
        "reached": len(reached),
        "lost": lost,
        "loss_interval": wilson(lost, len(reached)),
        "rounds": mean_of([result.rounds[depth - 1] for result in passed]),
        "health_lost": mean_of([result.counts.health_lost[depth] for result in reached]),
        "heroes_lost": sum(result.counts.heroes_lost[depth] for result in reached),
    }


def _shares(counts: Mapping[str, int]) -> dict[str, float]:
    return {name: round(count / (sum(counts.values()) or 1), 4) for name, count in counts.items()}


def _tactics(results: Sequence[Result]) -> dict[str, Any]:
    """Who does the damage, each ability's share of its class's uses, and shown attacks' fates."""
    damage, uses, attacks = Counter[str](), Counter[str](), Counter[str]()
    for result in results:
        damage += result.counts.damage
        uses += result.counts.abilities
        attacks += result.counts.attacks
    by_class = {c.id: {a.id: uses[a.id] for a in c.abilities} for c in classes().values()}
    return {
        "damage_shares": _shares({s: damage[s] for s in ("party", "modules", "chasms", "foes")}),
        "ability_shares": {
            name: _shares(used) for name, used in by_class.items() if any(used.values())
        },
        "shown_attacks": {fate: attacks[fate] for fate in ("kept", "changed", "broken")},
    }


def report_on(results: Sequence[Result], seconds: float) -> dict[str, Any]:
    won = [result for result in results if result.outcome == "won"]
    by_class = {calling: [r for r in results if calling in r.callings] for calling in classes()}
    deepest = max(len(result.rounds) for result in results)
    return _wins(results) | {
        **count_failures([result.outcome for result in results]),
        "turns": sum(sum(result.rounds) for result in results),
        "rounds_to_win": mean_of([sum(result.rounds) for result in won]),
        "commands_to_win": mean_of([result.commands for result in won]),
        "classes": {calling: _wins(group) for calling, group in by_class.items() if group},
        "floors": {depth: _floor(results, depth) for depth in range(1, deepest + 1)},
        "level_of_a_win": mean_of([result.level for result in won]),
        **_tactics(results),
        "results": [
            asdict(result, filter=lambda part, _: part.name != "counts") for result in results
        ],
        "seconds": seconds,
    }


def report_lines(report: dict[str, Any]) -> list[str]:
    def row(
        name: object, part: int, whole: int, span: Sequence[float], mean: dict[str, Any]
    ) -> str:
        share, interval = f"{part}/{whole}", "-".join(f"{whole_percent(end)}%" for end in span)
        return f"{name!s:<12}{share:>8}  {interval:<9} {mean_text(mean)}"

    groups, floors = (*report["classes"].items(), ("all", report)), report["floors"].items()
    damage = (f"{name} {whole_percent(share)}%" for name, share in report["damage_shares"].items())
    shares = {a: n for used in report["ability_shares"].values() for a, n in used.items()}
    rarest = (f"{name} {shares[name]:.1%}" for name in sorted(shares, key=shares.__getitem__)[:3])
    attacks = (f"{count} {fate}" for fate, count in report["shown_attacks"].items())
    return [
        f"{'began with':<12}{'wins':>8}  {'interval':<9} floor reached",
        *(row(name, g["wins"], g["games"], g["win_interval"], g["depth"]) for name, g in groups),
        f"{'floor':<12}{'lost':>8}  {'interval':<9} rounds",
        *(row(n, f["lost"], f["reached"], f["loss_interval"], f["rounds"]) for n, f in floors),
        f"{'floor':<12}{'fallen':>8}  health lost",
        *(f"{n:<12}{f['heroes_lost']:>8}  {mean_text(f['health_lost'])}" for n, f in floors),
        f"damage to foes: {', '.join(damage)}",
        f"least used, of their class's uses: {', '.join(rarest)}",
        f"shown attacks: {', '.join(attacks)}",
        f"a win takes {mean_text(report['rounds_to_win'])} rounds"
        f" and {mean_text(report['commands_to_win'])} commands",
    ]
