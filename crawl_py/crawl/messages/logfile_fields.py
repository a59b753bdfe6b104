"""What the logfile and the milestones say of a game, under DCSS's keys."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from crawl_py.content.catalogue import Content
from crawl_py.core.words import a
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages import character_sheet
from crawl_py.crawl.messages.chronicle import Chronicle
from crawl_py.crawl.setup import Setup
from crawl_py.crawl.view import View
from crawl_py.engine.character_codes import character_code
from crawl_py.engine.events import Died, Event
from crawl_py.trackers.events import FightEnded

_ENDINGS = {"won": "winning", "left": "leaving", "abandoned": "quitting"}
_CAUSES = {"poison": "pois", "melee": "mon", "lava": "lava", "drowning": "water"}
_LEVELS_OF_NOTE = 5


def common_fields(view: View, chronicle: Chronicle) -> dict[str, str]:
    """The fields that every record has."""
    content, character = view.content, view.character
    name = content.branches[view.place.branch].name
    branch = "D" if name == "Dungeon" else name
    race = content.species[character.species].name
    background = content.backgrounds[character.background].name
    fields = {
        "race": race,
        "cls": background,
        "char": character_code(race, background),
        "xl": character.level,
        "place": f"{branch}:{view.place.depth}",
        "br": branch,
        "lvl": view.place.depth,
        "hp": view.hero.hp,
        "mhp": view.hero.max_hp,
        "god": content.gods[view.faith.god].name if view.faith else "",
        "piety": view.faith.piety if view.faith else "",
        "gold": view.gold,
        "aut": view.time,
        "kills": sum(chronicle.kills.values()),
        "urune": int(view.has_rune),
        "rank": character.rank or "",
    }
    return {key: str(value) for key, value in fields.items()}


def setup_fields(setup: Setup) -> dict[str, str]:
    """The choices that decide its score table. A logfile is public, so it has no whole path."""
    return {
        "begin": setup.start,
        "hellspider": setup.hellspider,
        "nestdepth": "" if setup.nest_depth == Setup().nest_depth else str(setup.nest_depth),
        "resetweights": "1" if setup.reset_weights else "",
        "content": ",".join(PurePath(folder).name for folder in setup.content),
    }


def ending_fields(view: View, chronicle: Chronicle) -> dict[str, str]:
    """The fields of a game that has ended."""
    fields = {
        "sc": str(character_sheet.score(view, chronicle.fights_won)),
        "ktyp": _ENDINGS.get(view.ending or "", ""),
    }
    if killer := view.killer:
        means = view.content.cause_name(killer.cause)
        is_cloud = killer.cause in view.content.clouds
        other = "cloud" if is_cloud else "beam" if killer.source else "something"
        fields["ktyp"] = _CAUSES.get(killer.cause, other)
        if killer.source:
            fields["killer"] = "themself" if killer.source.is_hero else a(killer.source.name)
        fields["kaux"] = "" if killer.cause == "melee" else means
        fields["dam"] = str(chronicle.wounds[-1].amount if chronicle.wounds else 0)
    return fields


def milestones(content: Content, events: Iterable[Event]) -> Iterator[tuple[str, str]]:
    """The type and the words of each."""
    for event in events:
        if type(event) in ev.EVERYDAY:
            continue
        match event:
            case ev.Travelled(first_visit=True) if event.to.branch != event.origin.branch:
                yield "br.enter", f"entered {content.branches[event.to.branch].title}."
            case ev.LevelGained() if event.level % _LEVELS_OF_NOTE == 0:
                yield "xl", f"reached level {event.level}."
            case ev.Converted():
                yield "god.worship", f"became a worshipper of {content.gods[event.god].name}."
            case ev.Renounced():
                yield "god.renounce", f"abandoned {content.gods[event.god].name}."
            case ev.ItemHandled(manner="picked-up"):
                if content.items[event.item.kind].category == "rune":
                    yield "rune", f"found {content.item_name(event.item)}."
            case Died() if event.target.kind in content.uniques:
                yield "uniq", f"killed {a(event.target.name)}."
            case FightEnded(final=True):
                yield "uniq", "killed the Hellspider."
            case FightEnded() if event.manner != "skipped":
                yield "hellspider", f"won fight {event.fight} with the Hellspider."
