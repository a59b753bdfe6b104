"""Parsing a vault's MONS and ITEM specs. Anything that we do not support raises ValueError."""

from collections.abc import Collection, Iterator
from functools import cache

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.items import ItemKind, egos_for
from crawl_py.content.terms import Colour
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.words import a, to_id
from crawl_py.crawl.levels.legend import colour_named
from crawl_py.crawl.route.model import names_of
from crawl_py.engine.features import Place
from crawl_py.trackers.terms import HELLSPIDER
from crawl_py.vaults import values
from crawl_py.vaults.model import NOTHING, Options

_RANDOM_MONSTERS = {"0": "0", "8": "8", "9": "9", "random": "0", "any-monster": "0"}
_MONSTER_KEYS = ("hd", "hp", "name", "col", "place", "tile", "dbname", "god")
_IGNORED_FOR_MONSTERS = (
    "dbname", "god", "patrolling", "n_zom", "name_zombie", "n_noc", "name_nocorpse",
)  # fmt: skip
_MONSTER_FLAGS = (
    "band", "generate_awake", "patrolling", "n_adj", "name_adjective", "n_suf", "name_suffix",
    "n_rpl", "name_replace", "n_the", "name_definite", "n_des", "name_descriptor", "n_spe",
    "name_species", "n_zom", "name_zombie", "n_noc", "name_nocorpse",
)  # fmt: skip
_MOST_GEAR = 20
_LONGEST_TEXT = 40

# How many levels deeper an item of each grade comes from.
_GOOD, _SUPERB = 3, 6
_RANDOM_ITEMS = {
    "%": 0, "any": 0, "random": 0, "*": _GOOD, "star-item": _GOOD, "|": _SUPERB,
    "superb-item": _SUPERB,
}  # fmt: skip
_ITEM_KEYS = ("q", "charges", "plus", "ego", "level", "ident", "tile", "wtile")
_ITEM_FLAGS = ("good_item", "mundane", "no_pickup", "not_cursed", "randart")
_SUPERB_CATEGORIES = ("weapon", "armour", "jewellery", "book")


@frozen(kw_only=True)
class MonsterSpec:
    """With no `kind`, it is drawn from the monsters of `place` or here, as hard as `grade` says."""

    kind: Monster | None
    grade: str = "0"
    place: Place | None = None
    hd: int | None = None
    hp: int | None = None
    name: str = "{}"  # The braces stand for its kind's name.
    colour: Colour | None = None
    band: bool = False
    awake: bool = False
    gear: tuple[Options, ...] = ()
    ignored: tuple[str, ...] = ()  # Why some of its words do less than in DCSS.

    def applied(self, kind: Monster) -> Monster:
        kind = evolve(kind, name=self.name.replace("{}", kind.name))
        if self.hd:
            kind = evolve(kind, hd=self.hd, hp=min(max(1, kind.hp * self.hd // kind.hd), 100_000))
        if self.hp:
            kind = evolve(kind, hp=self.hp, hp_spread=0)
        return evolve(kind, colour=self.colour or kind.colour)


@frozen(kw_only=True)
class ItemSpec:
    """One of `kinds`, or with none, anything."""

    kinds: tuple[ItemKind, ...] = ()
    is_random: bool = False
    deeper: int = 0
    level: int | None = None
    count: int | None = None
    charges: int | None = None
    plus: int | None = None
    brand: str | None = None
    mundane: bool = False
    artefact: bool = False
    ignored: tuple[str, ...] = ()


@frozen
class Words:
    name: str
    settings: dict[str, str]
    flags: set[str]

    def number(self, key: str, low: int, high: int) -> int | None:
        if (text := self.settings.get(key)) is None:
            return None
        if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
            raise ValueError(f"{key}: takes a number from {low} to {high}, not {text!r}")
        return int(text)

    def text(self, key: str) -> str:
        text = " ".join(self.settings.get(key, "").replace("_", " ").split())
        if not text.isprintable() or len(text) > _LONGEST_TEXT:
            raise ValueError(f"{key}: takes up to {_LONGEST_TEXT} printable characters")
        return text


def words_of(what: str, spec: str, keys: Collection[str], flags: Collection[str]) -> Words:
    words = spec.split()
    settings = dict(word.split(":", 1) for word in words if ":" in word)
    if extra := settings.keys() - set(keys):
        raise ValueError(unknown(f"{what} modifier", min(extra), keys))
    name = " ".join(word for word in words if ":" not in word and word not in flags)
    return Words(name, settings, {word for word in words if word in flags})


@cache
def parse_monster_spec(content: Content, spec: str) -> MonsterSpec:
    # `spells:` has semicolons of its own, so it is refused before the gear is split off.
    if "spells:" in spec.partition(";")[0]:
        raise ValueError("spells: is not supported; give a monster of your own its spells")
    body, _, gear = spec.partition(";")
    words = words_of("monster", body, _MONSTER_KEYS, _MONSTER_FLAGS)
    place, colour = words.settings.get("place"), words.settings.get("col")
    grade = _RANDOM_MONSTERS.get(to_id(words.name) or "0")
    given = words.flags | words.settings.keys()
    ignored = [f"{word} does nothing here" for word in _IGNORED_FOR_MONSTERS if word in given]
    if place and not grade:
        ignored.append("place: does nothing for a monster that is named")
    carried = tuple(_gear(content, part) for part in values.parts(gear, "."))
    if len(carried) > _MOST_GEAR:
        raise ValueError(f"a monster has at most {_MOST_GEAR} pieces of gear")
    if specs := [spec for options in carried for spec, _ in options if spec != NOTHING]:
        ignored.append("a monster's gear is not used here, but lies at its feet")
        ignored += (cause for spec in specs for cause in parse_item_spec(content, spec).ignored)
    return MonsterSpec(
        kind=None if grade else _monster(content, words.name),
        grade=grade or "0",
        place=_place(content, place) if place else None,
        hd=words.number("hd", 1, 50),
        hp=words.number("hp", 1, 100_000),
        name=_name_pattern(words),
        colour=colour_named(colour) if colour else None,
        band="band" in words.flags,
        awake="generate_awake" in words.flags,
        gear=carried,
        ignored=tuple(ignored),
    )


def _monster(content: Content, name: str) -> Monster:
    if (kind := content.monsters.get(to_id(name))) is None:
        raise ValueError(unknown("monster", name, (m.replace("-", " ") for m in content.monsters)))
    if "conjured" in kind.traits or kind.id in (HELLSPIDER, *content.uniques):
        raise ValueError(f"only its own rules can place the monster {name!r}")
    return kind


def _name_pattern(words: Words) -> str:
    name = words.text("name")
    if not name:
        return "{}"
    if words.flags & {"n_adj", "name_adjective"}:
        name = f"{name} {{}}"
    elif words.flags & {"n_suf", "name_suffix"}:
        name = f"{{}} {name}"
    elif not words.flags & {"n_rpl", "name_replace"}:
        return f"{name} the {{}}"
    # A name's grammar is read from its spelling, so one with a capital is given its article.
    if words.flags & {"n_the", "name_definite"}:
        return f"the {name}"
    if words.flags & {"n_des", "name_descriptor"} and name[0].isupper():
        return a(name.lower()).removesuffix(name.lower()) + name
    return name


def _place(content: Content, text: str) -> Place:
    span = values.depth_range(text)
    branches = {name: branch for branch in content.branches.values() for name in names_of(branch)}
    if (branch := branches.get(span.branch or "")) is None:
        raise ValueError(unknown("branch", span.branch or text, branches))
    near_end = max(1, branch.depth - span.above_last)
    return Place(branch.id, near_end if span.first is None else span.first)


def _gear(content: Content, text: str) -> Options:
    options = values.named_options(text, "|")
    for spec, _ in options:
        if spec != NOTHING:
            parse_item_spec(content, spec)
    return options


@cache
def parse_item_spec(content: Content, spec: str) -> ItemSpec:
    words = words_of("item", spec, _ITEM_KEYS, _ITEM_FLAGS)
    name, brand = to_id(words.name), words.settings.get("ego")
    egos = [*content.brands, *(key for key, each in content.properties.items() if each.slots)]
    if brand not in (None, "none", *egos):
        raise ValueError(unknown("brand", brand, egos))
    kinds = _kinds(content, words.name)
    return ItemSpec(
        kinds=kinds,
        is_random=name in _RANDOM_ITEMS or name.startswith("any-"),
        deeper=_RANDOM_ITEMS.get(name, 0) + (_GOOD if "good_item" in words.flags else 0),
        level=words.number("level", 0, 100),
        count=words.number("q", 1, 10_000),
        charges=words.number("charges", 1, 100),
        plus=words.number("plus", 0, 30),
        brand=None if brand == "none" else brand,
        mundane=brand == "none" or "mundane" in words.flags,
        artefact="randart" in words.flags,
        ignored=tuple(_ignored(content, words, kinds or tuple(content.items.values()))),
    )


def takes_quantity(kind: ItemKind) -> bool:
    return kind.category == "gold" or (kind.stacks and kind.category != "wand")


def takes_ego(content: Content, kind: ItemKind, ego: str) -> bool:
    """Whether it is a weapon and that a brand, or armour of a slot that has that ego."""
    return ego in (content.brands if kind.weapon else egos_for(kind, content.properties))


def _ignored(content: Content, words: Words, kinds: tuple[ItemKind, ...]) -> Iterator[str]:
    ego, kinds = words.settings.get("ego", ""), tuple(k for k in kinds if not k.artefact)
    works = {
        "q": any(map(takes_quantity, kinds)),
        "charges": any(kind.category == "wand" for kind in kinds),
        "plus": any(kind.enchantable for kind in kinds),
        "ego": ego == "none" or any(takes_ego(content, kind, ego) for kind in kinds),
        "randart": any(kind.slot for kind in kinds),
        # All else is known at sight.
        "ident": not any(kind.category in ("potion", "scroll") for kind in kinds),
    }
    for word in (word for word in works if word in words.settings or word in words.flags):
        if not works[word]:
            yield f"{word} does nothing for {words.name!r} here"


def _kinds(content: Content, name: str) -> tuple[ItemKind, ...]:
    wanted = "gold" if name == "$" else to_id(name)
    if wanted in ("|", "superb-item"):
        found = (kind for kind in content.items.values() if kind.weight)
        return tuple(kind for kind in found if kind.category in _SUPERB_CATEGORIES)
    if wanted in _RANDOM_ITEMS:
        return ()
    if not wanted.startswith("any-"):
        if wanted not in content.items:
            raise ValueError(unknown("item", name, (i.replace("-", " ") for i in content.items)))
        if content.items[wanted].is_disguise:
            raise ValueError(f"{name!r} is only the look of an unknown item")
        return (content.items[wanted],)
    classes: dict[str, list[ItemKind]] = {}
    for kind in (kind for kind in content.items.values() if kind.weight):
        classes.setdefault(kind.category, []).append(kind)
        if kind.slot and kind.category == "jewellery":
            classes.setdefault(kind.slot, []).append(kind)
    for kind in (kind for kind in content.items.values() if kind.artefact):
        for word in {"artefact", f"{kind.category}-artefact", f"{kind.slot}-artefact"}:
            classes.setdefault(word, []).append(kind)
    if (word := wanted.removeprefix("any-")) not in classes:
        raise ValueError(unknown("category", word, classes))
    return tuple(classes[word])
