"""Repeating the last action. An attack follows its target, not the cell first aimed at."""

from typing import Self

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.core.records import frozen
from crawl_py.crawl import commands
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.commands import Cast, Invoke, Strike, Technique, Use
from crawl_py.crawl.magic.aiming import best_or_futile_plan
from crawl_py.crawl.magic.immunity import immunity_note
from crawl_py.crawl.magic.outcome import immune_foes
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.reach import strikable
from crawl_py.crawl.rules.combat.odds import item_power
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point

_UNAIMED = (commands.Move, commands.Wait, commands.PickUp, Technique)


@frozen
class LastAction:
    """A command, with the creature that it was aimed at and the kind of item that it used."""

    command: Command
    target: int | None = None
    item: str | None = None

    @classmethod
    def of(cls, view: View, command: Command) -> Self | None:
        if isinstance(command, _UNAIMED):
            return cls(command)
        if not isinstance(command, Cast | Use | Invoke | Strike):
            return None
        aim = command.aim
        target = next((foe.id for foe in view.foes if foe.at == aim), None) if aim else None
        item = view.pack.items.get(command.letter) if isinstance(command, Use) else None
        return cls(command, target, item.kind if item else None)

    @property
    def is_stride(self) -> bool:
        """The same step is seldom right twice, so a stride is previewed afresh, and not redone."""
        return isinstance(self.command, Cast | Technique) and self.command.step is not None

    def again(self, view: View) -> Command | Stop:
        """At the same foe, wherever it now stands; if that one is out of reach, at the best."""
        command = self.command
        target = next((foe for foe in view.foes if foe.id == self.target), None)
        if isinstance(command, Strike):
            foes = strikable(view.board, view.hero)
            if not foes:
                return Stop("No foe is in reach of your weapon. Tab closes in.")
            return evolve(command, aim=(target if target and target in foes else foes[0]).at)
        if isinstance(command, Use):
            item = view.pack.items.get(command.letter)
            if item is None or item.kind != self.item or command.on:
                return Stop("That cannot be done again. Choose the item afresh.")
            kind = view.content.items[item.kind]
            magic, power = kind.use, item_power(view.hero.stats, view.talent, kind)
        elif isinstance(command, Cast | Invoke):
            spell = command.spell if isinstance(command, Cast) else command.ability
            magic, power = view.content.spells[spell], view.power(view.content.spells[spell])
        else:
            return command
        if magic and magic.aimed and not magic.hostile:
            return Stop("That has to be aimed afresh. Choose it again.")
        if not magic or not magic.hostile:
            return command
        aim = _aim(view, magic, power, target.at if target else None)
        return aim if isinstance(aim, Stop) else evolve(command, aim=aim)


def _aim(view: View, magic: Magic, power: int, last_target: Point | None) -> Point | Stop | None:
    if last_target and not magic.shape.anchored:
        outcome = plan(view.board, view.hero, magic, power, last_target)
        if any(foe.at == last_target for foe in outcome.foes_of(view.hero)):
            return last_target
    aim, outcome = best_or_futile_plan(view.board, view.hero, magic, power)
    if outcome.foes_of(view.hero):
        return aim
    immune = immune_foes(view.board, view.hero, magic, outcome)
    return Stop(
        f"{immunity_note(immune)}. Try another attack."
        if immune
        else "No foe is in reach. Get nearer, and try again."
    )
