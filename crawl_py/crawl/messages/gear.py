"""Fixed artefacts and egos in words."""

from collections.abc import Iterable

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Bonuses, Item, Property
from crawl_py.core.words import bare

_NUMBERS = {
    "ac": "AC", "ev": "EV", "mr": "MR", "mp": "MP", "strength": "Str", "intelligence": "Int",
    "dexterity": "Dex", "slaying": "slaying", "stealth": "stealth", "regeneration": "regeneration",
    "encumbrance": "encumbrance",
}  # fmt: skip


def numbers_of(bonuses: Bonuses) -> str:
    """As in `AC +2, stealth -20, fire resistance -1`."""
    amounts = {name: getattr(bonuses, key, 0) for key, name in _NUMBERS.items()}
    amounts |= {f"{element} resistance": pips for element, pips in bonuses.resist.items()}
    return ", ".join(f"{name} {amount:+}" for name, amount in amounts.items() if amount)


def property_line(extra: Property) -> str:
    return f"{'Of ' if extra.slots else ''}{extra.name}: {extra.description}"


def rule_lines(content: Content, items: Iterable[Item]) -> list[str]:
    """The rule and the price of each fixed artefact among them, and what each ego does."""
    lines = []
    for item in items:
        kind = content.items[item.kind]
        if artefact := kind.artefact:
            lines.append(f"{bare(kind.name)}: {artefact.rule} {artefact.price}".rstrip())
        extras = map(content.properties.__getitem__, item.properties)
        lines += [property_line(extra) for extra in extras if extra.slots]
    return lines
