"""Playing one fight, and counting its outcome, attacks, damage, MP and hints."""

from collections import Counter
from collections.abc import Sequence

from attrs import field

from crawl_py.content.magic import Spell
from crawl_py.content.shapes import Tainted
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import Policy
from crawl_py.crawl.commands import Cast, Move, Strike, Technique, Use
from crawl_py.crawl.events import Miscast, SpellCast, TechniqueUsed
from crawl_py.crawl.game import Game
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Health
from crawl_py.engine.events import Damaged, Event, Restored

_MOST_COMMANDS = 200


@define
class FightTally:
    """`damage` and `mp` are by spell. `hints` counts `shown` and `taken` ones, and the true."""

    counts: Counter[str] = field(factory=Counter)
    damage: Counter[str] = field(factory=Counter)
    mp: Counter[str] = field(factory=Counter)
    hints: Counter[str] = field(factory=Counter)

    def add(self, other: "FightTally") -> None:
        self.counts.update(other.counts)
        self.damage.update(other.damage)
        self.mp.update(other.mp)
        self.hints.update(other.hints)


def play_fight(game: Game, policy: Policy, *, checks_hints: bool = False) -> FightTally:
    bot, tally, rng = Bot(policy), FightTally(), Rng(game.setup.seed, "audit")
    for _ in range(_MOST_COMMANDS):
        view = game.view
        if view.ending:
            break
        command = bot.choose(view, game.saga)
        strides = [o for o in game.options() if _has_digit(o)] if checks_hints else []
        if strides:  # Also one that the bot did not choose.
            tried = rng.choice(strides)
            _check_hint(tally, "shown", view, tried, game.copy().do(tried.command))
        hp = {who: health.hp for who, health in game.world.entities.table(Health).items()}
        events = game.do(command)
        _count_events(tally, view, events, hp)
        if len(view.foes) > 1 and game.turn > view.turn and _is_attack(view, command):
            tally.counts.update(attacks=1, strides=int(_is_stride(command)))
        if taken := next((stride for stride in strides if stride.command == command), None):
            _check_hint(tally, "taken", view, taken, events)
    outcome = {"won": "wins", "died": "deaths"}.get(game.ending or "", "unfinished")
    tally.counts.update({outcome: 1, "turns": game.turn})
    return tally


def _is_stride(command: Command) -> bool:
    return isinstance(command, Technique | Cast) and command.step is not None


def _is_attack(view: View, command: Command) -> bool:
    match command:
        case Cast():
            return view.content.spells[command.spell].hostile
        case Move():
            return view.hero.at.plus(command.step) in {foe.at for foe in view.foes}
        case Use():
            magic = view.content.items[view.pack.items[command.letter].kind].use
            return bool(magic and magic.hostile)
    return isinstance(command, Strike | Technique)


def _is_positional(spell: Spell) -> bool:
    """Any damaging spell but a plain missile, or one that finds its victims wherever they are."""
    shape = spell.shape
    is_missile = shape.stops_at_a_body and shape.blast_radius is None and not shape.delayed
    return bool(spell.hostile and spell.damage) and not (is_missile or isinstance(shape, Tainted))


def _count_events(
    tally: FightTally, view: View, events: Sequence[Event], hp_left: dict[int, int]
) -> None:
    """A miscast costs its MP, and an echo is taken off. Damage past a foe's last HP is left out."""
    hero, spells, cast = view.hero.id, view.content.spells, None
    positional = {spell for spell in view.book.memorised.values() if _is_positional(spells[spell])}
    for event in events:
        match event:
            case SpellCast() | Miscast() if event.actor.id == hero and event.spell in positional:
                cast = event
                tally.mp[cast.spell] += spells[cast.spell].level
            case Restored() if cast and event.target.id == hero and event.time == cast.time:
                tally.mp[cast.spell] -= max(0, event.mp)
            case Damaged() if event.target.id == hero:
                tally.counts["hp_lost"] += event.amount
            case Damaged() if event.target.id in hp_left:
                dealt = min(event.amount, hp_left[event.target.id])
                hp_left[event.target.id] -= dealt
                if event.cause in positional and event.source and event.source.id == hero:
                    tally.damage[event.cause] += dealt


def _has_digit(option: Option) -> bool:
    """Whether it is a stride whose victims can be told at once, by their wounds."""
    magic = option.magic
    wounds_now = magic is None or bool(magic.damage and not magic.shape.delayed)
    return _is_stride(option.command) and wounds_now


def _check_hint(
    tally: FightTally, group: str, view: View, stride: Option, events: Sequence[Event]
) -> None:
    """It is true if just that many foes were hit. A miscast, a bump or a question is left out."""
    hero = view.hero.id
    if any(isinstance(e, SpellCast | TechniqueUsed) and e.actor.id == hero for e in events):
        causes = [stride.command.spell] if isinstance(stride.command, Cast) else ["melee", "shot"]
        hit = {
            event.target.id
            for event in events
            if isinstance(event, Damaged) and event.source and event.source.id == hero
            if event.time == view.time and event.cause in causes
        }
        hit -= {foe.id for foe in stride.outcome.immune}  # No digit counts them.
        tally.hints[group] += 1
        tally.hints[f"{group}_true"] += len(hit) == len(stride.harms)
