"""Naming creatures from one hero's point of view."""

from crawl_py.content.catalogue import Content
from crawl_py.core.records import frozen
from crawl_py.core.words import is_personal, sentence
from crawl_py.engine.components import Who


@frozen
class Narrator:
    content: Content
    hero: int
    side: str

    def is_you(self, creature: Who | None) -> bool:
        return creature is not None and creature.id == self.hero

    def sees(self, creature: Who | None) -> bool:
        return creature is not None and (self.is_you(creature) or self.side in creature.seen_by)

    def name(self, creature: Who) -> str:
        if self.is_you(creature):
            return "you"
        if not self.sees(creature):
            return "something"
        if creature.is_hero or is_personal(creature.name):
            return creature.name
        # The last word of a long title is enough in the thick of a fight.
        name = creature.name.split()[-1] if creature.name[0].isupper() else creature.name
        return f"{'your' if creature.side == self.side else 'the'} {name}"

    def does(self, creature: Who, verb: str) -> str:
        """`You hit`, or `The orc hits`."""
        if not self.is_you(creature):
            verb = {"are": "is"}.get(
                verb, verb + ("es" if verb.endswith(("s", "ch", "sh")) else "s")
            )
        return f"{sentence(self.name(creature))} {verb}"
