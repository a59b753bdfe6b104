"""Which content a save needs, so that a refusal can say what has gone."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import UserError
from crawl_py.core.words import listed
from crawl_py.crawl.levels.library import library_of
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.engine.components import HERO_KIND
from crawl_py.engine.saving import terrain_in

_NAMED = 6


def content_needed(setup: Setup, world: Mapping[str, Any]) -> Content:
    """The content to open a save with. It is refused if any that it was made with is gone."""
    gone = [folder for folder in setup.content if not Path(folder).is_dir()]
    content = content_for(evolve(setup, content=tuple(f for f in setup.content if f not in gone)))
    used = {("backgrounds", setup.background), ("species", setup.species), *_ids(world)}
    lost = sorted(name for table, name in used if name not in getattr(content, table))
    if not gone and not lost:
        if content.folders:  # A faulty vault file is refused now, and not on the next stairs.
            library_of(content)
        return content
    names = [*lost[:_NAMED], *([f"{len(lost) - _NAMED} more"] if len(lost) > _NAMED else [])]
    missing = [*(f"the folder {folder}" for folder in gone), *names]
    remedy = "Put it back, or give its new folder with --content"
    raise UserError(f"needs content that is missing: {listed(missing)}. {remedy}")


def _ids(world: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    route = world["records"].get("route", {})
    yield from (("branches", place["branch"]) for place in route.get("places", ()))
    yield from (("items", g["prize"]["kind"]) for g in route.get("gates", ()) if g["prize"])
    for level in world["levels"].values():
        entities = level["entities"]
        yield "branches", level["place"]["branch"]
        yield from (("terrain", kind) for kind in terrain_in(level))
        yield from (("clouds", cloud["kind"]) for cloud in level["clouds"].values())
        kinds = {identity["kind"] for identity in entities.get("identity", {}).values()}
        yield from (("monsters", kind) for kind in kinds - {HERO_KIND})
        for statuses in entities.get("statuses", {}).values():
            yield from (("statuses", status["id"]) for status in statuses["active"])
        for book in entities.get("spellbook", {}).values():
            spells = (*book["memorised"].values(), *book["library"])
            yield from (("spells", spell) for spell in spells)
        for own in entities.get("refinements", {}).values():
            yield from (("refinements", each) for each in (*own["taken"], *own["offer"]))
        for bones in entities.get("bones", {}).values():
            yield from (("species", bones["species"]), ("backgrounds", bones["background"]))
            yield from (("spells", spell) for spell in bones["spells"])
        for left in entities.get("forsaken", {}).values():
            yield from (("gods", wrath["god"]) for wrath in left["wraths"])
        yield from (("gods", faith["god"]) for faith in entities.get("faith", {}).values())
        piles = [*level["items"].values(), *level["shops"].values()]
        piles += [shop.get("wares") or () for shop in level.get("storefronts", {}).values()]
        piles += [pack["items"].values() for pack in entities.get("inventory", {}).values()]
        for own in entities.get("acquirements", {}).values():
            piles += own["offers"]
        for item in (item for pile in piles for item in pile):
            yield "items", item["kind"]
            yield from (("properties", extra) for extra in item.get("properties", ()))
            yield from [("brands", item["brand"])] if item["brand"] else []
