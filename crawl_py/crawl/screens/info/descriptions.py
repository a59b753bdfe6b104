"""Pages about a creature, an item, a spell or a cell."""

from collections.abc import Mapping

from crawl_py.content.brains import MARKED_ATTACKS, BrainName
from crawl_py.content.creatures import Blow
from crawl_py.content.items import Item
from crawl_py.content.magic import Magic, Spell
from crawl_py.content.refinements import Refinement
from crawl_py.content.shapes import Caster
from crawl_py.content.techniques import WARY_HD, WARY_TURNS, TechniqueKind
from crawl_py.content.terms import Colour, Trait
from crawl_py.core.words import a, counted, listed, sentence, the
from crawl_py.crawl.board import Figure
from crawl_py.crawl.charge_marks import ChargeMarks
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.magic.chances import chance_to_land
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.crawl.messages.diagrams import diagram, key_to, technique_diagram
from crawl_py.crawl.messages.gear import property_line
from crawl_py.crawl.messages.refinements import technique_facts
from crawl_py.crawl.messages.spell_numbers import facts
from crawl_py.crawl.messages.tricks import trick_lines
from crawl_py.crawl.messages.ways import lines_for_stairs
from crawl_py.crawl.rules.combat import odds
from crawl_py.crawl.rules.hero.stats import HeroStats, fits, hero_stats, trying_on
from crawl_py.crawl.rules.items.prizes import prize_names, prizes_in
from crawl_py.crawl.screens.info.gear_rules import artefact_lines, changes_by, content_with
from crawl_py.crawl.screens.info.ledger import ledger_lines
from crawl_py.crawl.screens.info.player_ghosts import epitaph, ghost_arts
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.trackers.terms import HELLSPIDER
from crawl_py.ui.diagram_drawing import square_rows
from crawl_py.ui.paint import Line, Text

TRAITS: Mapping[Trait, str] = {
    "blinks": "blinks about",
    "clings": "clings to walls over deep water",
    "cold-blooded": "is cold-blooded",
    "deathless": "will return if beaten",
    "erratic": "flutters at random",
    "flying": "flies",
    "heals-from-distortion": "is healed by distortion",
    "icy": "is spared by hail",
    "implacable": "cannot be pacified",
    "invisible": "is invisible",
    "jabs": "jabs over a friend that blocks its way",
    "jumps-clear": "jumps rather than drown",
    "keeps-away": "keeps its distance",
    "lunges": "lunges after you",
    "nonliving": "is not alive",
    "opens-doors": "opens doors",
    "sees-invisible": "sees the invisible",
    "sleepless": "never sleeps",
    "stationary": "cannot move",
    "summoned": "was summoned",
    "swims": "swims",
    "territorial": "never takes stairs",
    "unbanishable": "cannot be banished",
    "undead": "is undead",
    "warded": "wards off allies",
    "web-walker": "runs over webs",
}
# What each brain marks, and what falls there.
MARKS: Mapping[BrainName, str] = {
    "beamer": "all eight lines out from it, and strikes all in them twice: step off them",
    "bombardier": "your cell and its four corners, and sets them alight",
    "burster": "every cell beside it, strikes all in them twice, and dies",
    "changeling": "a cross on you, and trades places with whoever stays",
    "charger": "a lane through you, runs down it, and strikes the first in it twice",
    "fanner": "a wedge that widens past you, and strikes all in it twice: step in beside it",
    "hurler": "a row across its line of fire, and strikes all in it twice: step forward or back",
    "marksman": "a lane that runs two cells past you, and shoots all in it twice: step aside",
    "netter": "your cell and the three behind you, and strikes and nets whoever is there: step "
    "forward or aside",
    "pouncer": "a cross on you, leaps there, and strikes twice",
    "quaker": "your cell and all slabs, ley stones and pipes near it, strikes all there twice, and "
    "upsets that ground: step onto plain floor",
    "reaper": "the cells two and three from it, and strikes all in them twice: step in, or out",
    "reeler": "a lane through you, and drags in and holds the first in it",
    "sweeper": "the cells beside it on your side, and strikes all in them twice",
    "swinger": "your cell and all round it but one side, and strikes all there twice: facing it, "
    "step to your right",
    "thruster": "a lane that runs two cells past you, and strikes all in it twice: step aside",
}


def describe_cell(view: View, saga: Saga | None, cell: Point) -> tuple[str, Text]:
    """A title, and all that is known of what is there."""
    content, sections = view.content, list[tuple[str, Text]]()
    for figure in view.others:
        if figure.at == cell and figure.kind in content.monsters:
            learned = ledger_lines(content, saga) if saga and figure.kind == HELLSPIDER else []
            sections.append((figure.name, [*describe_creature(view, figure), *learned]))
    for item in view.items.get(cell, ()):
        sections.append((content.item_name(item), describe_item(view, item)))
    if cloud := content.clouds.get(view.clouds.get(cell, "")):
        sections.append((cloud.name, [cloud.description]))
    if not sections or view.grid[cell].id != "floor":
        terrain = view.grid[cell]
        sections.append((terrain.name, [terrain.description, *lines_for_stairs(view, cell)]))
    if markers := [foe for foe in view.others if cell in foe.marks]:
        attacks = listed([f"{the(foe.name)}'s {foe.intent}" for foe in markers])
        sections.append(("marked", [f"Whoever stays here, friend or foe, meets {attacks}."]))
    if cell in view.venting:
        sections.append(("marked", ["It blows as soon as you have acted, on friend or foe."]))
    if notes := [f"{sentence(charge_note(view, c))}." for c in view.charges_on(cell)]:
        sections.append(("marked", [*notes]))
    (title, lines), *rest = sections
    for heading, more in rest:
        lines += ["", (sentence(heading), "white"), *more]
    return sentence(title), lines


def charge_note(view: View, charge: ChargeMarks) -> str:
    name, turns = view.content.cause_name(charge.cause), counted(charge.turns_left, "turn")
    return f"marked for {name}, due within {turns}"


def describe_creature(view: View, figure: Figure) -> Text:
    content, mine, stats = view.content, view.hero.stats, figure.stats
    kind = content.monsters[figure.kind]
    pace = "faster than" if stats.speed > mine.speed else "slower than"
    pace = "as fast as" if stats.speed == mine.speed else pace
    yours = odds.melee_chance(mine.accuracy, odds.evasion(stats, figure.asleep), False)
    its = odds.melee_chance(stats.accuracy, odds.evasion(mine, False), True)
    you_hit = odds.percent(odds.unfumbled(yours, mine, view.grid[view.hero.at]))
    it_hits = odds.percent(odds.unfumbled(its, stats, view.grid[figure.at]))
    scale = content.resistances[stats.resist_scale]
    resists = [f"{scale.percent(e, pips)}% from {e}" for e, pips in stats.resist.items() if pips]
    bones = view.bones.get(figure.id)
    lines: Text = [
        *(epitaph(content, bones) if bones else ()),
        kind.description,
        "",
        f"HP {figure.hp}/{figure.max_hp}   AC {stats.ac}   EV {stats.ev}   MR {stats.mr}   "
        f"Speed {stats.speed}" + (f" ({pace} you)" if figure.kind != HELLSPIDER else ""),
        f"You hit it {you_hit}% of the time in melee, for up to {mine.blows[0].damage}.",
    ]
    if stats.blows:
        blows = map(describe_blow, stats.blows)
        lines.append(f"It hits you {it_hits}% of the time, for up to {listed(blows)}.")
    lines.append(f"It takes {listed(resists)}." if resists else "It resists no element.")
    if kind.spells:
        names = dict.fromkeys(a(spell.name) for spell in content.spells_of(kind))
        lines.append(f"It can use {listed(names)}.")
    if habits := [TRAITS[trait] for trait in dict.fromkeys(stats.traits) if trait in TRAITS]:
        lines.append(f"It {listed(habits)}.")
    if "lunges" in stats.traits:
        lines.append(
            "If you step out of its reach, it follows and strikes twice. Circle it instead, or "
            "stride so as to hit it strongly, kill it or push it away."
        )
    if stats.hd >= WARY_HD and figure.side != view.hero.side:
        lines.append("It is a veteran: a technique that strikes it among others leaves it wary.")
    if kind.brain and (attack := MARKED_ATTACKS.get(kind.brain)):
        lines.append(f"A turn before its {attack.name}, it marks {MARKS[kind.brain]}.")
    lines += trick_lines(content, kind.tricks, kind.glyph)
    lines += [
        f"{sentence(k.adjective)}: {k.description}"
        for k in map(content.statuses.__getitem__, figure.statuses)
    ]
    spells = [content.spells[spell] for spell in view.book.memorised.values()]
    if chances := [_chance_on(view, spell, figure) for spell in spells if spell.hostile]:
        lines.append(f"Your spells land: {', '.join(chances)}.")
    return [*lines, *ghost_arts(content, bones)] if bones else lines


def describe_blow(blow: Blow) -> str:
    extra = blow.brand or ("venom" if blow.venom else "")
    return f"{blow.damage} ({extra})" if extra else str(blow.damage)


def _chance_on(view: View, spell: Spell, figure: Figure) -> str:
    power = view.power(spell)
    if not can_affect(view.board, view.hero, spell, power, figure):
        return f"{spell.name} (immune)"
    chance = chance_to_land(spell, power, figure, view.distance(figure.at))
    return f"{spell.name} {odds.percent(chance)}%"


def describe_item(view: View, item: Item) -> Text:
    kind = view.content.items[item.kind]
    lines: Text = [kind.description, "", *artefact_lines(kind), *_rival_prizes(view, item)]
    if weapon := kind.weapon:
        skill = weapon.skill.replace("-", " ")
        lines.append(f"Damage {weapon.damage}, accuracy {weapon.accuracy:+}, skill: {skill}.")
        quickest = weapon.delay // 2
        lines.append(
            f"Delay {weapon.delay / 10}, falling to {quickest / 10} "
            f"at skill {2 * (weapon.delay - quickest)}. "
            f"Your skill is {view.talent.skills.get(weapon.skill, 0) / 10}."
        )
        habits = {
            "It strikes two cells away, over heads (v, or Tab).": weapon.reach == 2,
            "It shoots (f, or Tab), but clumsily at a neighbour.": weapon.reach > 2,
            "It also hits every other foe beside you, for 70%.": weapon.cleaves,
            "It stabs far harder than other weapons, and more so with stealth.": skill
            == "short blades",
            "It takes both hands.": kind.two_handed,
        }
        lines += [text for text, holds in habits.items() if holds]
    extras = (view.content.properties[extra] for extra in item.properties)
    lines += map(property_line, extras)
    if brand := view.content.brands.get(item.brand or ""):
        extra = f"deals {brand.extra}% more as {brand.element}" if brand.element else "poisons"
        extra = "warps, blinks and sometimes banishes what it hits" if brand.distorts else extra
        lines.append(f"Its brand {extra}.")
    if kind.use and not kind.is_disguise:
        lines += describe_magic(view, kind.use, odds.item_power(view.hero.stats, view.talent, kind))
    if kind.spells:
        lines.append(f"It holds {listed(view.content.spells[s].name for s in kind.spells)}.")
    if kind.slot and not fits(view.content.species[view.character.species], kind):
        lines.append("It does not fit one of your kind.")
    elif kind.slot and view.training and item not in map(view.pack.items.get, view.pack.equipped):
        lines.append(_comparison(view, item))
    if kind.weapon and (technique := content_with(view, item).techniques.get(kind.weapon.skill)):
        lines += _describe_technique(view, technique)
    return [*lines, *changes_by(view, item)] if kind.slot else lines


def _rival_prizes(view: View, item: Item) -> list[str]:
    piles = prizes_in(view.items, item.prize).values() if item.prize else ()
    if rivals := sum((pile for pile in piles if item not in pile), ()):
        return [f"It is a prize: to take it is to lose {prize_names(view.content, rivals)}."]
    return []


def _comparison(view: View, item: Item) -> str:
    def figures(body: HeroStats) -> dict[str, object]:
        spells = [view.content.spells[spell] for spell in view.book.memorised.values()]
        miscasts = [odds.miscast_chance(body.talent, spell) for spell in spells]
        worst = max(map(odds.percent, miscasts), default=0)
        return {
            "AC": body.stats.ac,
            "EV": body.stats.ev,
            "MP": body.max_mp,
            "top damage": body.stats.blows[0].damage,
            "attack delay": body.stats.delay / 10,
            "worst spell failure": f"{worst}%",
        }

    trial = trying_on(view.content, view.pack, item)
    now, then = (
        figures(hero_stats(view.content, view.character, view.talent.skills, pack))
        for pack in (view.pack, trial)
    )
    changes = [f"{name} {now[name]} to {then[name]}" for name in now if now[name] != then[name]]
    return f"Using it would take {listed(changes)}." if changes else ""


def describe_spell(view: View, spell: Spell) -> Text:
    schools = "/".join(school.title() for school in spell.schools)
    miscast = f" A miscast also costs {odds.backlash(spell, view.hero.max_hp)} HP, but never kills."
    return [
        spell.description,
        "",
        f"Level {spell.level} {schools}: {spell.level} MP, {view.failure(spell)}% failure, "
        f"power {view.power(spell)} of {spell.cap}.{miscast if view.failure(spell) else ''}",
        *describe_magic(view, spell, view.power(spell)),
    ]


def spell_refinements(view: View, spell: Spell) -> Text:
    return _refinements(view, [r for r in view.content.refinements.values() if r.spell == spell.id])


def _refinements(view: View, refinements: list[Refinement]) -> Text:
    """All that a spell or a technique could have, so that a player can hope for one."""
    taken, lines = view.refinements.taken, list[Line]()
    still_open = {each.id for each in view.content.refinements_open(taken)}
    for each in sorted(refinements, key=lambda each: each.id not in taken):
        if each.id in taken:
            lines.append((f"{each.name} (yours): {each.description}", "lightgreen"))
        elif each.id in still_open:
            lines.append((f"{each.name}: {each.description}", "lightgrey"))
        else:
            lines.append((f"{each.name} (ruled out): {each.description}", "darkgrey"))
    return ["", ("Refinements", "heading"), *lines] if lines else []


def describe_magic(view: View, magic: Magic, power: int) -> Text:
    """Its numbers at this power, and a picture of its shape."""
    lines: Text = [" ".join(facts(view.content, magic, power, range_of(view.hero, magic, power)))]
    if isinstance(magic.shape, Caster) and not (isinstance(magic, Spell) or magic.is_staged):
        return lines
    return [*lines, "", *drawn(diagram(view.content, magic, power), magic.colour)]


def drawn(picture: list[str], colour: Colour) -> Text:
    """A diagram and its key."""
    return [*square_rows(picture, colour), (key_to(picture), "label")]


def _describe_technique(view: View, technique: TechniqueKind) -> Text:
    extras = "".join(f" {fact}" for fact in technique_facts(view.content, technique))
    refinements = [r for r in view.content.refinements.values() if technique.id in r.techniques]
    return [
        "",
        (f"Technique: {technique.name} (v, a direction, then f)", "heading"),
        f"{technique.description} The step and its blows are one action, which takes a quarter "
        "longer than a plain blow. They never miss, but a foe that is caught alone and on its "
        f"guard parries, and takes half. A veteran that it strikes among others is wary for "
        f"{WARY_TURNS} turns: it parries too, but cannot dodge a plain blow.{extras}",
        "",
        *drawn(technique_diagram(technique), "white"),
        *_refinements(view, refinements),
    ]
