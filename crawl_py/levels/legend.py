"""What a vault's glyphs and names mean in our content."""

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.words import to_id
from crawl_py.vaults.model import Vault
from crawl_py.vaults.rolling import NOTHING

# How many levels deeper a random monster or item comes from.
RANDOM_MONSTERS = {"0": 0, "9": 2, "8": 4}
RANDOM_ITEMS = {"%": 0, "*": 3, "|": 6}

_TERRAIN = {
    "xX": "rock", "c": "stone", "vb": "metal", "t": "tree", "mno": "glass", "+=": "closed-door",
    "W": "shallow-water", "w": "deep-water", "GI": "statue", "TUVY": "fountain", "^": "web",
    "{([<": "stairs-up", "})]>": "stairs-down",
}  # fmt: skip


def terrain_for(feature: str) -> str:
    if len(feature) > 1:
        return to_id(feature)
    return next((terrain for glyphs, terrain in _TERRAIN.items() if feature in glyphs), "floor")


def item_category(spec: str) -> str | None:
    """The category in `any potion`."""
    return spec.removeprefix("any ") if spec.startswith("any ") else None


def check_names(content: Content, vault: Vault) -> None:
    for meaning in vault.meanings:
        for name, _ in (option for options in meaning.pile for option in options):
            try:
                if name != NOTHING:
                    _check_name(content, meaning.layer, name)
            except ValueError as error:
                raise FileError(vault.file, meaning.line, str(error)) from error


def _check_name(content: Content, layer: str, name: str) -> None:
    if layer == "feature" and terrain_for(name) not in content.terrain:
        raise ValueError(unknown("feature", name, content.terrain))
    if layer == "monster" and name not in RANDOM_MONSTERS and to_id(name) not in content.monsters:
        raise ValueError(unknown("monster", name, content.monsters))
    if layer == "item" and name not in RANDOM_ITEMS:
        categories = {kind.category for kind in content.items.values() if kind.weight}
        if (category := item_category(name)) is None:
            content.item(name)
        elif category not in categories:
            raise ValueError(unknown("category", category, categories))
