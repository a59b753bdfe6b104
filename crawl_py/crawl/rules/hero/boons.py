"""What a follower has of a god just now. Rules, previews and the bot share these pure functions."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Boon, Grade
from crawl_py.content.magic import Spell
from crawl_py.crawl.components import Faith
from crawl_py.geometry.point import Point


def boons_of(content: Content, faith: Faith | None) -> list[Boon]:
    return content.gods[faith.god].boons_at(faith.piety, faith.gifts) if faith else []


def gifts_due(content: Content, faith: Faith | None) -> dict[str, Boon]:
    """The oldest offer that awaits a choice, unless spending has put it out of reach."""
    if faith is None:
        return {}
    pool = content.gods[faith.god].gifts
    offers = ({name: pool[name] for name in offer if name in pool} for offer in faith.offers)
    offer = next(filter(None, offers), {})  # Content may change under a save.
    return {name: gift for name, gift in offer.items() if gift.piety <= faith.piety}


def is_zeal_full(content: Content, faith: Faith) -> bool:
    zeal = content.gods[faith.god].zeal
    return zeal is not None and faith.zeal >= zeal.full


def grades_of(content: Content, faith: Faith | None) -> tuple[Grade, ...]:
    """Those that hold for the follower's next action."""
    if faith is None:
        return ()
    holds = {"always": True, "full": is_zeal_full(content, faith), "empty": not faith.zeal}
    grades = (grade for boon in boons_of(content, faith) for grade in boon.grades)
    return tuple(grade for grade in grades if holds[grade.when])


def gathered_storm(content: Content, faith: Faith | None) -> Spell | None:
    """The one that the follower's next action may let fall. A gift's takes the place of another."""
    if faith is None or not is_zeal_full(content, faith):
        return None
    storms = [boon.storm for boon in boons_of(content, faith) if boon.storm]
    return content.spells[storms[-1]] if storms else None


def after_action(
    content: Content, faith: Faith, origin: Point, to: Point, *, is_fighting: bool
) -> Faith:
    """With its zeal counted and any toll paid, once an action has taken the follower `to`."""
    zeal = content.gods[faith.god].zeal
    if zeal is None:
        return faith
    adds = {"moving": to not in (origin, faith.came_from), "standing": to == origin, "acting": True}
    came_from = origin if zeal.grows_by == "moving" and to != origin else None
    if adds[zeal.grows_by]:
        return evolve(faith, zeal=min(zeal.full, faith.zeal + 1), came_from=came_from)
    toll = zeal.toll if is_fighting and is_zeal_full(content, faith) else 0
    return evolve(faith, zeal=0, came_from=came_from, piety=max(0, faith.piety - toll))
