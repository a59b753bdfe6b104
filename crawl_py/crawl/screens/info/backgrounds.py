"""The words and the diagram that introduce a background."""

from crawl_py.content.catalogue import Content
from crawl_py.content.origins import Background, Kit
from crawl_py.core.words import listed
from crawl_py.crawl.messages.diagrams import diagram, technique_diagram
from crawl_py.crawl.screens.info.descriptions import drawn
from crawl_py.ui.paint import Text

_POWER = 20  # About that of a new character's first spell.


def describe_background(content: Content, background: Background, start: str) -> Text:
    kit = background.kits[start]
    spells = [content.spells[spell].name for spell in kit.spells]
    items = [content.item_name(content.item(spec)) for spec in kit.items]
    return [
        (background.description, "value"),
        "",
        *_first_attack(content, kit),
        *([f"Knows {listed(spells)}."] if spells else []),
        *([f"Carries {listed(items)}."] if items else []),
    ]


def _first_attack(content: Content, kit: Kit) -> Text:
    """Its first spell, or failing that its weapon's technique."""
    kinds = (content.items[content.item(spec).kind] for spec in kit.items)
    skill = next((kind.weapon.skill for kind in kinds if kind.weapon), None)
    if kit.spells:
        spell = content.spells[kit.spells[0]]
        name, rows = spell.name, drawn(diagram(content, spell, _POWER), spell.colour)
    elif skill and (technique := content.techniques.get(skill)):
        name, rows = technique.name, drawn(technique_diagram(technique), "white")
    else:
        return []
    return [(name, "heading"), *rows, ""]
