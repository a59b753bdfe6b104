"""One try at a lesson: a game with a few steps and casts to spend, and a verdict."""

from collections.abc import Iterator

from crawl_py.content.catalogue import Content
from crawl_py.core.records import frozen
from crawl_py.core.words import counted
from crawl_py.crawl.commands import Cast, Move, Technique, Use, Wait
from crawl_py.crawl.components import Mana
from crawl_py.crawl.game import Game
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.scenes.reading import Scene
from crawl_py.crawl.scenes.script import CastSpell, Pause, UseTechnique, Walk, commands_for
from crawl_py.crawl.scenes.staging import stage
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.creatures import side_of
from crawl_py.engine.events import Damaged, Event, Refused
from crawl_py.geometry.point import Point

Attack = Cast | Technique
Action = Move | Attack | Use | Wait


def takes_a_step(action: Action) -> bool:
    return not isinstance(action, Use | Wait) and action.step is not None


@frozen
class Verdict:
    solved: bool
    reason: str


class Attempt(Game):
    """Every foe must fall, without a plain blow, with nobody on the player's side hurt."""

    def __init__(self, content: Content, scene: Scene) -> None:
        if scene.lesson is None:
            raise ValueError("the scene is not a lesson")
        game = stage(content, scene)
        super().__init__(game.setup, game.world, game.hero)
        self.scene, self.lesson = scene, scene.lesson
        self.steps, self.casts, self.turns = self.lesson.steps, self.lesson.casts, self.lesson.turns
        self.deeds: list[Action] = []
        side, bodies = side_of(self.world, self.hero), sorted(self.world.level.bodies.values())
        self._friends = [body for body in bodies if side_of(self.world, body) == side]
        self._foes = [body for body in bodies if body not in self._friends]
        self.verdict = self._judge(self.begin())

    def do(self, command: Command) -> list[Event]:
        pending, turn = self.world.pending, self.world.turn
        action = pending.command if pending and isinstance(command, Answer) else command
        if objection := self.objection(action):
            return self._narrated([Refused(objection, time=self.world.time)])
        events = super().do(command)
        if self.world.turn != turn and isinstance(action, Action):
            self._spend(action)
            self.verdict = self._judge(events)
        return events

    def objection(self, command: Command) -> str:
        """Why the lesson forbids a command, if it does. Waiting for a foe spends a step."""
        match command:
            case _ if self.verdict:
                return "The lesson is over. r starts again."
            case Cast() | Technique() if not self.casts:
                return "You have no cast left. Press . to let time pass."
            case Use() if command.letter in self.potions:
                return ""
            case Cast(step=None):
                return ""
            case Wait() if not self.casts:
                return ""
            case Move() | Wait() | Cast() | Technique() if not self.steps:
                onward = "z casts" if self.casts else ". waits"
                return f"You have no step left. {onward}, and r starts again."
            case Move() if self._is_blow(command):
                return "A plain blow does not count in a lesson. Use v or z."
            case Move() | Wait() if self.casts and not self.lesson.walks:
                keys = "z, a letter" if self.scene.player.spells else "v"
                return f"Here you step only as you attack: {keys}, a direction, then f."
            case Move() | Wait() | Cast() | Technique():
                return ""
        return "That has no place in a lesson. ? gives a hint."

    @property
    def potions(self) -> list[str]:
        """The letters of those that are left."""
        kinds, items = self.world.content.items, self.view.pack.items
        return [key for key, item in items.items() if kinds[item.kind].category == "potion"]

    def _is_blow(self, move: Move) -> bool:
        return self.world.level.bodies.get(self.world.at(self.hero).plus(move.step)) in self._foes

    def answer(self) -> Iterator[Command]:
        """The commands of the scene's script. Each must be done before the next is drawn."""
        for step in self.scene.steps:
            for command in commands_for(self.view, step):
                yield command
                while self.world.pending:
                    yield Answer(self.hero, yes=True)

    @property
    def has_answer(self) -> bool:
        return any(
            isinstance(step, CastSpell | UseTechnique) and not step.only_preview
            for step in self.scene.steps
        )

    @property
    def has_walk_to_take(self) -> bool:
        """Whether the script has more plain steps than have been taken."""
        scripted = sum(isinstance(step, Walk) for step in self.scene.steps)
        return scripted > sum(isinstance(action, Move) for action in self.deeds)

    @property
    def is_astray(self) -> bool:
        """Whether a step has been taken that the script does not take."""
        taken = [Walk(action.step) for action in self.deeds if isinstance(action, Move)]
        scripted = [step for step in self.scene.steps if isinstance(step, Walk)]
        idled = any(isinstance(action, Wait) for action in self.deeds)
        pauses = any(isinstance(step, Pause) for step in self.scene.steps)
        return taken != scripted[: len(taken)] or (idled and not pauses)

    @property
    def scripted_stride(self) -> Point | None:
        """The step that the script takes with the attack that is now due."""
        attacks = [s for s in self.scene.steps if isinstance(s, CastSpell | UseTechnique)]
        due = [s.step for s in attacks if not s.only_preview][self.lesson.casts - self.casts :]
        return due[0] if due else None

    def _spend(self, action: Action) -> None:
        self.deeds.append(action)
        if takes_a_step(action) or (isinstance(action, Wait) and self.casts):
            self.steps -= 1
        if isinstance(action, Attack):
            self.casts -= 1
        elif not self.casts:
            self.turns -= 1

    def _judge(self, events: list[Event]) -> Verdict | None:
        hurt = {event.target.id for event in events if isinstance(event, Damaged) and event.amount}
        survivors = sum(is_alive(self.world, foe) for foe in self._foes)
        if self.lesson.wounds:
            hurt.discard(self.hero)
            if self.world.ending:
                return Verdict(False, "You died.")
        if self.hero in hurt or self.world.ending:
            return Verdict(False, "You were hurt.")
        if not hurt.isdisjoint(self._friends):
            return Verdict(False, "Your ally was hurt.")
        if not survivors:
            return Verdict(True, "No survivors.")
        if not self.casts and not self.turns:
            return Verdict(False, f"You left {counted(survivors, 'survivor')}.")
        if self.casts and not self.turns and not self.potions and self._is_out_of_mp():
            return Verdict(False, "You have too little MP for another cast.")
        return None

    def _is_out_of_mp(self) -> bool:
        player, spells = self.scene.player, self.world.content.spells
        mp = self.world.entities.get(self.hero, Mana).mp
        return not player.weapon and all(spells[spell].level > mp for spell in player.listed_spells)
