"""Looking up anything in the game by name: ? and then /."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from crawl_py.content.branches import Spawn, UniqueSpawn
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.magic import Spell
from crawl_py.content.places import CloudKind, Terrain
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.words import listed, sentence, the
from crawl_py.crawl.messages import ways
from crawl_py.crawl.messages.gear import property_line
from crawl_py.crawl.messages.tricks import trick_lines
from crawl_py.crawl.screens.info import descriptions
from crawl_py.crawl.screens.info.gods import describe_god
from crawl_py.crawl.view import View
from crawl_py.ui.app import App
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Entry, Menu, Page, TextEntry, lettered

_LONGEST_NAME = 40


@frozen
class Topic:
    name: str
    text: Callable[[], Text]


def _monsters(view: View) -> Iterator[Topic]:
    for monster in view.content.monsters.values():
        yield Topic(monster.name, partial(_monster, view.content, monster))


def _monster(content: Content, monster: Monster) -> Text:
    scale = content.resistances[monster.resist_scale]
    lists = {
        "It hits for up to": [descriptions.describe_blow(blow) for blow in monster.blows],
        "It takes": [f"{scale.percent(e, n)}% from {e}" for e, n in monster.resist.items() if n],
        "It": [descriptions.TRAITS[t] for t in monster.traits if t in descriptions.TRAITS],
        "It comes with:": [content.monsters[follower.monster].name for follower in monster.band],
        "It lives on": list(_haunts(content, monster)),
    }
    return [
        monster.description,
        "",
        f"Glyph {monster.glyph}   HP about {monster.hp}   AC {monster.ac}   EV {monster.ev}   "
        f"MR {monster.mr}   Speed {monster.speed}",
        *(f"{opening} {listed(parts)}." for opening, parts in lists.items() if parts),
        *(f"{s.name}: {s.description}" for s in content.spells_of(monster)),
        *trick_lines(content, monster.tricks, monster.glyph),
    ]


def _haunts(content: Content, monster: Monster) -> Iterator[str]:
    for branch in content.branches.values():
        rows: list[Spawn | UniqueSpawn] = [*branch.monsters, *branch.uniques]
        for row in rows:
            if row.monster == monster.id:
                last = min(row.last, branch.depth)
                yield f"{branch.name}:{row.first}" + (f"-{last}" if last > row.first else "")


def _spells(view: View) -> Iterator[Topic]:
    for spell in view.content.spells.values():
        yield Topic(spell.name, partial(_spell, view, spell))


def _spell(view: View, spell: Spell) -> Text:
    content = view.content
    sources = {
        "Found in": [the(k.name) for k in content.items.values() if spell.id in k.spells],
        "Granted by": [
            god.name
            for god in content.gods.values()
            if any(spell.id in (boon.ability, boon.storm, *boon.spells) for boon in god.all_boons)
        ],
        "Used by:": [m.name for m in content.monsters.values() if spell.id in m.spells],
    }
    lines: Text = [spell.description] if spell.innate else descriptions.describe_spell(view, spell)
    found = (f"{how} {listed(names)}." for how, names in sources.items() if names)
    return [*lines, "", *found, *descriptions.spell_refinements(view, spell)]


def _items(view: View) -> Iterator[Topic]:
    content = view.content
    for kind in content.items.values():
        if not kind.is_disguise:
            yield Topic(kind.name, partial(descriptions.describe_item, view, content.item(kind.id)))


def _artefacts(view: View) -> Iterator[Topic]:
    names = {kind.name for kind in view.content.items.values() if kind.artefact}
    yield from (topic for topic in _items(view) if topic.name in names)
    for ego in (each for each in view.content.properties.values() if each.slots):
        yield _fixed(f"armour of {ego.name}", property_line(ego), f"Slots: {listed(ego.slots)}.")


def _gods(view: View) -> Iterator[Topic]:
    for god in view.content.gods.values():
        yield Topic(god.name, partial(describe_god, view, god))


def _branches(view: View) -> Iterator[Topic]:
    content = view.content
    for branch in content.branches.values():
        natives = list(dict.fromkeys(content.monsters[s.monster].name for s in branch.monsters))
        yield _fixed(
            branch.name,
            ways.summary(content, branch),
            f"Its monsters: {listed(natives)}." if natives else "No monster lives there.",
        )


def _described(kinds: Mapping[str, Terrain | CloudKind]) -> Iterator[Topic]:
    return (_fixed(kind.name, kind.description) for kind in kinds.values())


def _statuses(view: View) -> Iterator[Topic]:
    kinds = view.content.statuses.values()
    return (_fixed(f"{kind.label} ({kind.adjective})", kind.description) for kind in kinds)


def _fixed(name: str, *lines: str) -> Topic:
    return Topic(name, lambda: [*lines])


SUBJECTS: Mapping[str, tuple[str, Callable[[View], Iterator[Topic]]]] = {
    "m": ("monster", _monsters),
    "s": ("spell", _spells),
    "i": ("item", _items),
    "a": ("artefact or ego", _artefacts),
    "f": ("feature", lambda view: _described(view.content.terrain)),
    "g": ("god", _gods),
    "b": ("branch", _branches),
    "l": ("cloud", lambda view: _described(view.content.clouds)),
    "t": ("status", _statuses),
}


def choose_subject(app: App, view: View) -> None:
    """The figures of spells and items are those of the hero in `view`."""
    entries = [
        Entry(key, sentence(noun), partial(_ask_name, app, noun, list(topics(view))))
        for key, (noun, topics) in SUBJECTS.items()
    ]
    app.push(Menu(app, "Look up what?", lambda: entries, "chooses", stays_open=True))


def _ask_name(app: App, noun: str, topics: list[Topic]) -> None:
    def show(topic: Topic) -> None:
        app.push(Page(app, sentence(topic.name), topic.text()))

    def accept(text: str) -> str:
        wish = text.strip().lower()
        found = sorted((t for t in topics if wish in t.name.lower()), key=lambda t: t.name.lower())
        if not found:
            return f"{sentence(unknown(noun, wish, (topic.name.lower() for topic in topics)))}"
        app.pop()
        if len(found) > 1:
            entries = lettered(Entry("", topic.name, partial(show, topic)) for topic in found)
            app.push(Menu(app, f"Which {noun}?", lambda: entries, "describes", stays_open=True))
        if exact := [topic for topic in found if topic.name.lower() == wish or len(found) == 1]:
            show(exact[0])
        return ""

    hint = "Type any part of its name. Enter alone lists them all."
    app.push(TextEntry(app, f"Which {noun}?", hint, _LONGEST_NAME, accept))
