"""What examining a player ghost adds to a monster's page: who it was, and what it can do."""

from crawl_py.content.catalogue import Content
from crawl_py.content.refinements import Refinement
from crawl_py.core.words import a
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.messages.diagrams import diagram, technique_diagram
from crawl_py.crawl.messages.spell_numbers import damage_bounds
from crawl_py.ui.paint import Text


def epitaph(content: Content, bones: Bones) -> Text:
    calling = f"{content.species[bones.species].name} {content.backgrounds[bones.background].name}"
    return [(f"{bones.name}, a level {bones.level} {calling}. {bones.fate}.", "lightcyan")]


def ghost_arts(content: Content, bones: Bones) -> Text:
    """Each shape that it can mark, as its hero had refined it."""
    content = content.unrefined.refined(bones.refinements)
    taken = [content.refinements[each] for each in bones.refinements]
    used, lines = bones.spells_used(content), Text()
    for spell in sorted(map(content.spells.__getitem__, bones.spells), key=lambda s: -s.level):
        power = bones.spells[spell.id]
        use = f"at power {power}" if spell in used else "which it never casts"
        if spell.damage and spell in used:
            use += f", for up to {damage_bounds(spell.damage, power)[1]} on a plain cell"
        picture = diagram(content, spell, power) if spell.hostile else []
        own = [each for each in taken if each.spell == spell.id]
        lines += _art(f"{spell.name}, {use}", own, picture)
    if bones.weapon and (technique := bones.technique(content)):
        title = f"{technique.name}, with {a(content.items[bones.weapon].name)}, for a double blow"
        own = [each for each in taken if technique.id in each.techniques]
        lines += _art(title, own, technique_diagram(technique))
    return lines


def _art(title: str, refinements: list[Refinement], picture: list[str]) -> Text:
    return [
        "",
        (title, "yellow"),
        *((f"{each.name}: {each.description}", "lightgreen") for each in refinements),
        *(f"  {' '.join(row)}" for row in picture),
    ]
