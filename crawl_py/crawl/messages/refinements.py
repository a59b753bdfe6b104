"""Refinements in words and pictures: what each is for, what it changes, and what it rules out."""

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Inflict, Spell
from crawl_py.content.refinements import Refinement
from crawl_py.content.techniques import Opening, TechniqueKind
from crawl_py.content.terms import Colour
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.words import a, counted, listed
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.messages.diagrams import stage_diagrams, technique_diagram
from crawl_py.crawl.messages.spell_numbers import facts, formula_span, odds_on_uniques
from crawl_py.crawl.view import View

_OPENINGS: dict[Opening, str] = {
    "cornered": "with a wall right behind it",
    "backed": "that you face with a wall right behind you",
    "crowded": "that touches two other foes",
    "marking": "that is marking cells",
    "hindered": "that is held, lamed or frosted",
}


@frozen
class Portrait:
    """A spell or a technique, as it works with some refinements."""

    name: str
    colour: Colour
    stages: list[tuple[str, list[str]]]  # Each one's picture, after a name if there are several.
    facts: list[str]

    @property
    def picture(self) -> list[str]:
        return [row for _, picture in self.stages for row in ("", *picture)][1:]


def subject_name(content: Content, refinement: Refinement) -> str:
    plain = content.unrefined
    if refinement.spell:
        return plain.spells[refinement.spell].name
    if len(refinement.techniques) == len(plain.techniques):
        return "every technique"
    return listed(plain.techniques[skill].name for skill in refinement.techniques)


def short_subject_name(view: View, refinement: Refinement) -> str:
    """For a card. Of a few techniques, it names only the one in hand."""
    plain = view.content.unrefined
    if 1 < len(refinement.techniques) < len(plain.techniques):
        return f"{subject_of(view, plain, refinement).name} and others"
    return subject_name(plain, refinement)


def taken_lines(view: View) -> list[str]:
    """In the order in which they were taken."""
    content = view.content
    taken = map(content.refinements.__getitem__, view.refinements.taken)
    return [f"{each.name} ({subject_name(content, each)}): {each.description}" for each in taken]


def ruled_out(view: View, refinement: Refinement) -> list[str]:
    """The names of those that the hero could otherwise still be offered."""
    still_open = view.content.refinements_open(view.refinements.taken)
    entry = subject_of(view, view.content, refinement)
    rivals = (other for other in still_open if other.clashes_with(refinement))
    return [other.name for other in rivals if other.spell or entry.id in other.techniques]


def subject_of(view: View, content: Content, refinement: Refinement) -> Spell | TechniqueKind:
    """Of several techniques, the one in hand if that is among them."""
    if refinement.spell:
        return content.spells[refinement.spell]
    in_hand = technique_of(content, view.pack)
    if in_hand and in_hand.id in refinement.techniques:
        return in_hand
    return content.techniques[refinement.techniques[0]]


def is_in_use(view: View, refinement: Refinement) -> bool:
    """Whether its spell is memorised, or its technique's weapon wielded."""
    if refinement.spell:
        return refinement.spell in view.book.memorised.values()
    in_hand = technique_of(view.content, view.pack)
    return in_hand is not None and in_hand.id in refinement.techniques


def before_and_after(view: View, refinement: Refinement) -> tuple[Portrait, Portrait]:
    then = view.content.refined((*view.refinements.taken, refinement.id))
    return (
        _portrait(view, subject_of(view, view.content, refinement)),
        _portrait(view, subject_of(view, then, refinement)),
    )


def _portrait(view: View, entry: Spell | TechniqueKind) -> Portrait:
    content = view.content
    if isinstance(entry, TechniqueKind):
        stages = [("", technique_diagram(entry))]
        return Portrait(entry.name, "white", stages, technique_facts(content, entry))
    # One that is not yet learnt may have no power, and so no range to draw.
    power = max(1, view.power(entry))
    numbers = facts(content, entry, power, range_of(view.hero, entry, power))
    pictures = stage_diagrams(content, entry, power)
    stages = [(f"stage {n}" if len(pictures) > 1 else "", rows) for n, rows in pictures.items()]
    return Portrait(entry.name, entry.colour, stages, numbers)


def technique_facts(content: Content, technique: TechniqueKind) -> list[str]:
    """What it does besides its blows, one sentence each."""

    def turns(formula: Formula) -> str:
        return counted(formula_span(formula, 0), "turn")

    def status(effect: Inflict) -> str:
        odds = f" {effect.chance}% of the time" if effect.chance < 100 else ""
        return f"{content.statuses[effect.status].adjective}{odds} for {turns(effect.turns)}"

    lines = []
    if technique.strong_when:
        lines.append(f"It is strong on any foe {_OPENINGS[technique.strong_when]}, even alone.")
    if technique.knockback:
        lines.append(f"It pushes up to {counted(technique.knockback, 'cell')}.")
    if effect := technique.inflicts:
        whom = f"The {effect.only}, on strong cells," if effect.only else "Foes on strong cells"
        lines.append(f"{whom} are left {status(effect)}.{odds_on_uniques(effect)}")
    if technique.gains:
        lines.append(f"If it strikes two or more, you are {status(technique.gains)}.")
    if trail := technique.leaves:
        ground = a(content.terrain[trail.terrain].name)
        lines.append(f"The cell that you leave has {ground} for {turns(trail.turns)}.")
    return lines


def statuses_brought(view: View, refinement: Refinement) -> list[str]:
    """What the statuses and the ground that it names do."""
    content = view.content
    effects = (*refinement.before, *refinement.after, refinement.inflicts, refinement.gains)
    statuses = dict.fromkeys(e.status for e in effects if isinstance(e, Inflict))
    kinds = (content.statuses[status] for status in statuses)
    lines = [f"{kind.adjective.capitalize()}: {kind.description}" for kind in kinds]
    trail = refinement.leaves
    return lines + ([content.terrain[trail.terrain].description] if trail else [])
