"""Naming creatures from one hero's point of view."""

from crawl_py.content.catalogue import Content
from crawl_py.core.records import frozen
from crawl_py.core.words import base_form, is_plural, possessive, sentence, the, third_person, your
from crawl_py.engine.components import Who
from crawl_py.trackers.terms import HELLSPIDER


@frozen(slots=True)
class Narrator:
    content: Content
    hero: int
    side: str

    def is_you(self, creature: Who | None) -> bool:
        return creature is not None and creature.id == self.hero

    def sees(self, creature: Who | None) -> bool:
        return creature is not None and (self.side in creature.seen_by or self.is_you(creature))

    def name(self, creature: Who) -> str:
        if self.is_you(creature):
            return "you"
        if not self.sees(creature):
            return "something"
        if creature.is_hero:
            return creature.name
        if creature.kind == HELLSPIDER:
            return "the Hellspider"  # Her full title is too long for the thick of a fight.
        return your(creature.name) if creature.side == self.side else the(creature.name)

    def victim(self, creature: Who, attacker: Who | None) -> str:
        is_self_harm = self.is_you(creature) and self.is_you(attacker)
        return "yourself" if is_self_harm else self.name(creature)

    def whose(self, creature: Who) -> str:
        return "your" if self.is_you(creature) else possessive(self.name(creature))

    def does(self, creature: Who, verb: str) -> str:
        """`You hit`, or `The orc hits`."""
        verb = third_person(verb) if self._is_singular(creature) else verb
        return f"{sentence(self.name(creature))} {verb}"

    def acts(self, creature: Who, deed: str) -> str:
        """The same for a phrase written in the third person, such as `slings a stone`."""
        deed = deed if self._is_singular(creature) else base_form(deed)
        return f"{sentence(self.name(creature))} {deed}"

    def _is_singular(self, creature: Who) -> bool:
        if self.is_you(creature):
            return False
        return creature.is_hero or not is_plural(self.name(creature))
