"""Pages that describe a hero, a class, a foe or the Hellspider."""

from crawl_py.core.words import counted, listed, sentence
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Member
from crawl_py.expedition.offers.party import level_price
from crawl_py.expedition.perks import gear_text, lasting_perks, perks_text, skill_text, skills_of
from crawl_py.expedition.screens import wording
from crawl_py.expedition.tables import Hero
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.kit import Kit, kit_of
from crawl_py.expedition.tactics.talents import MASTERY_LEVEL, talents
from crawl_py.expedition.tactics.terms import CONDITIONS, GRIPS
from crawl_py.expedition.view import View
from crawl_py.ui.app import App
from crawl_py.ui.paint import Line, Text
from crawl_py.ui.widgets import Page


def _heading(text: str) -> Text:
    return ["", (text, "cyan")]


def _kit(kit: Kit) -> Text:
    lines = _heading("Abilities")
    for number, ability in enumerate(kit.abilities, 1):
        price = kit.price(ability.id) or "free"
        lines.append(f"{number} {ability.name} ({price}). {kit.describe(ability.id)}")
    lines += [*_heading(f"As {kit.calling.name}"), *kit.passives]
    promised = {offer.title: offer.text for offer in kit.item_offers}
    for item in kit.calling.items:
        if kit.knack(item.knack):
            lines.append(f"{item.name}: {kit.describe_item(item)}")
        else:
            lines.append((f"{item.name}, once improved: {promised[item.name]}", "darkgrey"))
    return lines


def _talent(hero: Hero, level: int) -> Text:
    talent = talents().get(hero.talent)
    if talent is None:
        return []
    mastery: Line = (f"At level {MASTERY_LEVEL}: {talent.mastery.text}", "darkgrey")
    if level >= MASTERY_LEVEL:
        mastery = talent.mastery.text, "lightgrey"
    return [*_heading(f"Talent: {talent.name}"), talent.first.text, mastery]


def _person(member: Member) -> Text:
    data = catalogue()
    hero = data.heroes[member.hero]
    faction = data.factions[hero.faction]
    lines = [*_heading("Skills"), *(f"{s.name}: {skill_text(s)}." for s in skills_of(member))]
    for skill, level in hero.skills.items():
        if level > member.level:
            kind = data.skills[skill]
            lines.append((f"At level {level}, {kind.name}: {skill_text(kind)}.", "darkgrey"))
    worn = [data.gear[gear] for gear in member.gear.values()]
    lines += (
        [*_heading("Gear"), *(f"{sentence(g.name)}: {gear_text(g)}." for g in worn)] if worn else []
    )
    lines += [*_heading("In all"), f"{sentence(perks_text(lasting_perks(member)))}."]
    return [*lines, *_heading(faction.name), faction.description, *hero.story]


def show_candidate(app: App, hero: Hero, level: int = 1) -> None:
    calling = classes()[hero.calling]
    health = calling.health_at(level) + lasting_perks(Member(hero=hero.id, level=level))["health"]
    lines: Text = [
        calling.description,
        f"Health {health}  Speed {calling.speed}  Vision {calling.vision}",
    ]
    lines += [
        *_talent(hero, level),
        *_kit(kit_of(hero.calling, (), hero.talent)),
        *_person(Member(hero=hero.id, level=level)),
    ]
    app.push(Page(app, f"{hero.name} {hero.title}, level {level} {calling.name}", lines))


def _state(unit: Unit) -> Text:
    figures = f"Health {unit.hp}/{unit.max_hp}  Speed {unit.speed}  Vision {unit.vision}"
    lines: Text = [f"{figures}  Damage {unit.power}%  Defence {unit.guard}%"]
    for name, condition in unit.conditions.items():
        length = f" for {counted(condition.turns, 'round')}" if condition.turns else ""
        kind = CONDITIONS[name]
        lines.append((f"{sentence(kind.word)}{length}. {kind.meaning}", "yellow"))
    return lines


def show_unit(app: App, view: View, unit: Unit) -> None:
    if member := view.members.get(unit.id):
        hero, price = view.hero(unit.id), level_price(member)
        title = f"{hero.name} {hero.title}, level {unit.level} {unit.kit.calling.name}"
        next_level = f"  Next level {price} Food" if price else ""
        lines = [*_state(unit), wording.pools(unit) + next_level]
        if grip := view.battle.board.grip_on(unit):
            lines.append((f"{sentence(grip)}. {GRIPS[grip]}", "yellow"))
        app.push(
            Page(
                app, title, [*lines, *_talent(hero, unit.level), *_kit(unit.kit), *_person(member)]
            )
        )
        return
    lines = [unit.description, "", *_state(unit), wording.attack(unit)]
    if raising := unit.nature.raises:
        brood = counted(raising.limit, foe_kinds()[raising.kind].name)
        lines.append(
            f"Every {counted(raising.every, 'round')} it adds to a brood of up to {brood}."
        )
    if unit.summon:
        lines.append(f"It has {counted(unit.summon.turns, 'turn')} left.")
    if unit.rank == "elite":
        lines.append(
            "An elite: stuns and fear often fail on it, and a chasm takes only half its health."
        )
    if unit.id == view.grudge.unit:
        lines += _grudge(view)
    app.push(Page(app, sentence(unit.name), lines))


def _grudge(view: View) -> Text:
    wards = wording.wards(view)
    return [
        *_heading("What she resists"),
        *(wards or ["Nothing yet."]),
        "",
        f"Each time that she is beaten she gains wards, each of {catalogue().economy.ward}%, "
        "against the classes that have hurt her most. A summon's blows count for its summoner, "
        "and a module's for nobody.",
    ]


def show_hellspider(app: App, view: View) -> None:
    floors = [str(n) for n, floor in enumerate(catalogue().floors, 1) if floor.hellspider]
    lines: Text = [f"She bars the exits of floors {listed(floors)}, behind a webbed door."]
    app.push(Page(app, "The Hellspider", [*lines, *_grudge(view)]))
