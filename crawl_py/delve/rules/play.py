"""`Play`, the context of every rule: the campaign, the tables, the dice and the event list."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from attrs import Factory

from crawl_py.core.dice import Formula
from crawl_py.core.records import define, frozen
from crawl_py.core.rng import Rng
from crawl_py.delve.chart import Tile
from crawl_py.delve.dice import OpenRoll, Throw
from crawl_py.delve.events import Milestone, Rolled, Told
from crawl_py.delve.state import Campaign, Dungeon, Fight, Foe, Hero, Lock, Task
from crawl_py.delve.tables.schema import Content, FoeKind, Place
from crawl_py.delve.tiers import BASIC, TIERS, Tier, paced
from crawl_py.delve.view import Odds, choice_id
from crawl_py.engine.log import Tone

Submenu = tuple[str, str]  # Its key, or none to be given a letter, and its label.


@frozen
class Offer:
    """A choice, with what it does. Only one that is offered, and not barred, can be chosen."""

    verb: str
    label: str
    act: Callable[..., object]  # It is called with nothing.
    key: str = ""  # Within a submenu it may be left out.
    subject: str = ""
    hero: Hero | None = None
    odds: tuple[Odds, ...] = ()
    note: str = ""
    menu: tuple[Submenu, ...] = ()
    grave: str = ""  # What cannot be undone about it.
    barred: str = ""  # Why it is not open. It is offered all the same, so that no key shifts.
    target: Hero | None = None  # Whom it is done to or for.

    @property
    def id(self) -> str:
        hero, target = (each.id if each else None for each in (self.hero, self.target))
        return choice_id(self.verb, self.subject, hero, target)


def chance_of(label: str, chance: Fraction) -> tuple[Odds, ...]:
    return (Odds(label, chance),)


@define(eq=False)
class Play:
    content: Content
    campaign: Campaign
    rng: Rng
    events: list[Told] = Factory(list)

    @property
    def place(self) -> Place:
        return self.content.places[self.campaign.place]

    @property
    def dungeon(self) -> Dungeon:
        assert self.campaign.dungeon, "the party is in town"
        return self.campaign.dungeon

    @property
    def tile(self) -> Tile:
        return self.dungeon.tiles[self.dungeon.here]

    @property
    def task(self) -> Task | None:
        dungeon = self.campaign.dungeon
        return dungeon.agenda[0] if dungeon and dungeon.agenda else None

    @property
    def fight(self) -> Fight | None:
        task = self.task
        return task if isinstance(task, Fight) and task.met else None

    @property
    def line(self) -> list[Hero]:
        """The living heroes and retainers, in marching order."""
        return [hero for hero in self.campaign.heroes if hero.fate == "alive"]

    @property
    def heroes(self) -> list[Hero]:
        """The living heroes, without retainers."""
        return [hero for hero in self.line if not hero.retainer]

    @property
    def top_level(self) -> int:
        return max((hero.level for hero in self.heroes), default=1)

    @property
    def tier(self) -> Tier:
        return TIERS[max((hero.tier.number for hero in self.heroes), default=BASIC.number) - 1]

    def paced(self, by_tier: Sequence[int]) -> int:
        """Foes keep pace with the mean level of the four, alive or not."""
        levels = [hero.level for hero in self.campaign.heroes if not hero.retainer]
        return paced(sum(levels) // len(levels), by_tier)

    def key_of(self, hero: Hero) -> str:
        """In any list of heroes, a hero's key is their row in the party's table."""
        return str(self.campaign.heroes.index(hero) + 1)

    def kind(self, foe: Foe) -> FoeKind:
        return self.content.places[foe.place].foes[foe.kind]

    def plan(self, task: Task) -> None:
        """Put a task on the agenda, ahead of a final boss yet to be met. In town it is dropped."""
        if self.campaign.dungeon:
            agenda = self.dungeon.agenda
            last = agenda[-1] if agenda else None
            boss_waits = isinstance(last, Fight) and last.foe.final and not last.met
            agenda.insert(len(agenda) - boss_waits, task)

    def done(self, task: Task) -> None:
        self.dungeon.agenda.remove(task)

    def halt(self) -> None:
        """After a fight or a sprung trap the party waits for a choice, so that it can heal."""
        dungeon = self.dungeon
        dungeon.lull = any(isinstance(task, Fight) for task in dungeon.agenda)
        at_door = any(isinstance(task, Lock) for task in dungeon.agenda)
        if dungeon.heading is not None and not at_door:
            dungeon.diverted, dungeon.heading = dungeon.heading, None

    @property
    def in_lull(self) -> bool:
        return isinstance(self.task, Fight) and not self.task.met and self.dungeon.lull

    def amount(self, formula: Formula, purpose: str, add: int = 0) -> int:
        """Roll a formula, and log any dice that it throws."""
        rolled = OpenRoll(self.rng)
        total = formula.roll(rolled, self.tier.number) + add
        if rolled.dice:
            sides, faces = zip(*rolled.dice, strict=True)
            dice = "+".join(f"{n if n > 1 else ''}d{size}" for size, n in Counter(sides).items())
            self.show_dice(purpose, dice, faces, total - sum(faces))
        return total

    def tell(self, text: str, tone: Tone = "plain") -> None:
        self.events.append(Told(text, tone))

    def record(self, kind: str, text: str, tone: Tone = "omen") -> None:
        self.events.append(Milestone(text, tone, type=kind))

    def show(
        self,
        throw: Throw,
        hero: Hero,
        purpose: str,
        outcome: str,
        tone: Tone = "plain",
        goal: str = "",
    ) -> None:
        """`Ida attacks, d6: 6+3, +2 = 11 against level 4: two slain`."""
        goal = goal or f"against level {throw.check.level}"
        event = Rolled(
            f"{hero.name} {purpose}, {throw} {goal}: {outcome}",
            tone,
            purpose=purpose,
            faces=throw.faces,
            total=throw.total,
            hero=hero.id,
            level=throw.check.level,
            success=throw.success,
        )
        self.events.append(event)

    def show_dice(
        self,
        purpose: str,
        dice: str,
        faces: tuple[int, ...],
        add: int,
        text: str = "",
        tone: Tone = "plain",
    ) -> None:
        """`Treasure, d6: 4, +1 = 5: a gem`."""
        total = int("".join(map(str, faces))) if dice == "d66" else sum(faces) + add
        thrown = str(total) if dice == "d66" else "+".join(map(str, faces))
        if add or (len(faces) > 1 and dice != "d66"):
            thrown += f"{f', {add:+}' if add else ''} = {total}"
        line = f"{purpose}, {dice}: {thrown}{text and f': {text}'}"
        self.events.append(Rolled(line, tone, purpose=purpose, faces=faces, total=total))

    def risk(self, purpose: str, in_six: int, bad: str, good: str) -> bool:
        """Whether a d6 shows `in_six` or less. With no risk, no die is thrown."""
        if in_six <= 0:
            return False
        face = self.rng.between(1, 6)
        text = bad if face <= in_six else good
        tone: Tone = "warning" if face <= in_six else "plain"
        self.show_dice(f"{purpose} ({in_six} in 6)", "d6", (face,), 0, text, tone)
        return face <= in_six
