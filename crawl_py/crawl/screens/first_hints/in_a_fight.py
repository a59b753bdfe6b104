"""The hints for when a foe is in view: for danger, the first attack and its previews."""

from collections.abc import Callable, Mapping

from crawl_py.content.items import ItemKind
from crawl_py.content.magic import Blink, Cure, Effect, Restore
from crawl_py.core.words import counted, sentence, the
from crawl_py.crawl import events as ev
from crawl_py.crawl.assist.routes import is_passable
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.rules.hero.stats import wielded
from crawl_py.crawl.screens.first_hints.moment import WAYS, Moment, Preview, Wording
from crawl_py.crawl.screens.reminders import is_caster, is_out_of_magic
from crawl_py.crawl.view import View
from crawl_py.engine.events import Damaged, Missed, Restored
from crawl_py.geometry.point import Point


def _mark(now: Moment) -> str:
    view = now.view
    if view.hero.at not in view.marked_by_foes:
        return ""
    maker = next((the(foe.name) for foe in view.foes if view.hero.at in foe.marks), "something")
    danger = f"{sentence(maker)} will strike the marked cells (x), and you are on one."
    if preview := now.preview:
        if preview.step and view.hero.at.plus(preview.step) not in view.marked:
            return ""
        return f"{danger} {_stride_off_the_marks(now, preview)}"
    step = _way_off_the_marks(view)
    escape = f": {now.keys.toward(step)} steps {WAYS[step]}, to a clear cell" if step else ""
    return f"{danger} You have one move to get off{escape}."


def _stride_off_the_marks(now: Moment, preview: Preview) -> str:
    """A direction moves the ghost on from where it is, so one is named only while it is home."""
    here, keys = now.view.hero.at, now.keys
    safe = (hint.cell.minus(here) for hint in preview.advice.steps if hint.merit > (0, 0))
    if not (step := next((step for step in safe if step in WAYS), None)):
        return f"Press {keys.of('escape')} and step off them."
    back = f"{keys.of('.', '5')}, then " if preview.step else ""
    return f"Press {back}{keys.toward(step)} to try attacking from a clear cell, {WAYS[step]}."


def _way_off_the_marks(view: View) -> Point | None:
    """The safe step that draws the fewest lunges, and then ends beside the fewest foes."""
    here, bodies, metric = view.hero.at, view.board.bodies(), view.board.metric

    def is_safe(cell: Point) -> bool:
        ground = view.grid[cell]
        is_open = is_passable(view, cell) and not (ground.solid or ground.trap or ground.snare)
        return is_open and not (cell in bodies or cell in view.marked or view.hazard_at(cell))

    def risk(step: Point) -> tuple[int, int, bool]:
        beside = {foe.id for foe in view.foes if metric.distance(foe.at, here.plus(step)) == 1}
        lunges = sum(foe.id not in beside for foe in _lungers(view))
        return lunges, len(beside), bool(step.x and step.y)

    return min((step for step in WAYS if is_safe(here.plus(step))), key=risk, default=None)


def _lungers(view: View) -> list[Figure]:
    beside = (foe for foe in view.foes if view.distance(foe.at) == 1)
    return [foe for foe in beside if "lunges" in foe.stats.traits and not (foe.asleep or foe.marks)]


def _remedies(now: Moment, helps: Callable[[Effect], object]) -> list[str]:
    """The letters of known potions and scrolls, those that do nothing else first."""

    def is_remedy(kind: ItemKind) -> bool:
        is_handy = kind.category in ("potion", "scroll")
        return bool(is_handy and kind.use and any(map(helps, kind.use.effects)))

    kinds = now.carried(is_remedy)
    return sorted(kinds, key=lambda key: len(use.effects) if (use := kinds[key].use) else 0)


def _is_in_peril(now: Moment) -> bool:
    """The warning comes early beside two foes, or if two more turns like the last would kill."""
    view, hero = now.view, now.view.hero
    lost = sum(e.amount for e in now.events if isinstance(e, Damaged) and e.target.id == hero.id)
    if hero.hp <= 2 * lost or 2 * hero.hp <= hero.max_hp:
        return True
    is_mobbed = sum(view.distance(foe.at) == 1 for foe in view.foes) > 1
    return is_mobbed and 3 * hero.hp <= 2 * hero.max_hp


def _healing(now: Moment) -> list[str]:
    return _remedies(now, lambda effect: isinstance(effect, Restore) and effect.hp)


def _low_health(now: Moment) -> str:
    if not (_is_in_peril(now) and (potions := _healing(now))):
        return ""
    if now.preview:
        leave = now.keys.of("escape")
        return f"You are badly hurt, and death is final. Press {leave}, and drink to heal."
    return (
        f"You are badly hurt, and death is final. {now.how_to_use(potions[0])}. "
        "That takes a turn, so do not leave it until the last blow."
    )


def _has_healed(now: Moment) -> bool:
    gains = (event for event in now.events if isinstance(event, Restored) and event.hp > 0)
    has_gained = any(gain.target.id == now.view.hero.id for gain in gains)
    return has_gained and any(isinstance(event, ev.ItemUsed) for event in now.events)


def _no_healing(now: Moment) -> str:
    if not _is_in_peril(now) or _healing(now):
        return ""
    escapes = _remedies(now, lambda effect: isinstance(effect, Blink))
    if escapes := escapes or list(now.carried(lambda kind: kind.is_disguise)):
        return f"You are badly hurt, with nothing known to heal you. {now.how_to_use(escapes[0])}."
    return (
        "You are badly hurt, with nothing to heal you. Finish the fight quickly, "
        f"or make for the stairs up (<) and press {now.keys.of('<')} on them."
    )


def _poison(now: Moment) -> str:
    hero = now.view.hero
    if 2 * hero.poison < hero.hp:
        return ""
    cures = _remedies(now, lambda effect: isinstance(effect, Cure) and effect.poison)
    return f"Poison will take much of your health. {now.how_to_use(cures[0])}." if cures else ""


def _magic_potions(now: Moment) -> list[str]:
    return _remedies(now, lambda effect: isinstance(effect, Restore) and effect.mp)


def _how_magic_returns(view: View) -> str:
    turns = round(100 / max(1, view.mana.regeneration))
    return f"You are out of magic, and regain 1 MP in {counted(max(1, turns), 'turn')}."


def _no_magic(now: Moment) -> str:
    view = now.view
    if not is_out_of_magic(view):
        return ""
    if not is_caster(view):
        return f"{_how_magic_returns(view)} Your weapon needs none."
    if not (potions := _magic_potions(now)):
        return ""
    return (
        f"{_how_magic_returns(view)} {now.how_to_use(potions[0])}. "
        f"Or save it, and use your weapon: {now.keys.of('v')} previews that."
    )


def _weapon_for_magic(now: Moment) -> str:
    view, keys = now.view, now.keys
    if not (is_out_of_magic(view) and is_caster(view)) or _magic_potions(now):
        return ""
    blow = f"{keys.of('tab')} is a plain blow"
    if technique := technique_of(view.content, view.pack):
        blow = f"{keys.of('v')} previews {technique.name}, a step and a sure strike, and {blow}"
    return f"{_how_magic_returns(view)} Until then, fight by hand: {blow}."


def _has_attacked(now: Moment) -> bool:
    attacks = (e for e in now.events if isinstance(e, ev.SpellCast | ev.TechniqueUsed))
    return any(attack.actor.id == now.view.hero.id for attack in attacks)


def _has_strode(now: Moment) -> bool:
    steps = (event for event in now.events if isinstance(event, ev.Moved))
    return _has_attacked(now) and any(step.actor.id == now.view.hero.id for step in steps)


def _how_to_cast(now: Moment) -> str:
    """The first harmful spell that the hero can pay for, and then any aimed one."""
    view, z = now.view, now.keys.of("z")
    known = ((key, view.content.spells[spell]) for key, spell in view.spells.items())
    spells = [(key, spell) for key, spell in known if spell.hostile and view.can_pay_for(spell)]
    if not spells:
        return ""
    (letter, first), *others = spells
    aimed = [
        f" {z}, then {key}, aims {spell.name} at one foe."
        for key, spell in others
        if first.shape.anchored and not spell.shape.anchored
    ]
    return f"Press {z}, then {letter}, to see whom {first.name} would hit.{''.join(aimed[:1])}"


def _first_spell(now: Moment) -> str:
    if _has_attacked(now) or not (how := _how_to_cast(now)):
        return ""
    # With no foe in reach or on its way, the spell would be refused.
    is_far = all(foe.asleep and now.view.distance(foe.at) > 2 for foe in now.view.foes)
    approach = "It sleeps, so walk nearer. " if is_far else ""
    return f"A foe! {approach}{how} Looking is free."


def _first_weapon(now: Moment) -> str:
    view, keys = now.view, now.keys
    if is_caster(view) or _has_attacked(now):
        return ""
    item, weapon = wielded(view.content, view.pack)
    if not (technique := technique_of(view.content, view.pack)):
        return ""
    deed = "shoots" if weapon.skill == "bows" else "closes in and strikes"
    return (
        f"A foe! {keys.of('tab')} {deed} with your {view.content.items[item.kind].name}. "
        f"Against two or more, {keys.of('v')} previews {technique.name}: a step and a sure strike."
    )


def _caster_in_melee(now: Moment) -> str:
    view = now.view
    blows = (e for e in now.events if isinstance(e, Damaged | Missed) and e.cause == "melee")
    has_swung = any(b.source and b.source.id == view.hero.id for b in blows)
    if not (has_swung and is_caster(view) and (how := _how_to_cast(now))):
        return ""
    return f"Your spells hit far harder than your arm. {how}"


def _lunge(now: Moment) -> str:
    if not (lungers := _lungers(now.view)):
        return ""
    return (
        f"{sentence(the(lungers[0].name))} can lunge: step out of its reach, and it follows and "
        "strikes twice. Attack where you stand, or step to a cell that is still beside it."
    )


def _wary(now: Moment) -> str:
    view = now.view
    wary = next((foe for foe in view.foes if "wary" in foe.statuses), None)
    if wary is None or "unparried" in view.hero.stats.traits:
        return ""
    return (
        f"Your technique has left {the(wary.name)} wary. For now it parries half of another, "
        "but cannot dodge. Give it plain blows, or stride at other foes."
    )


def _stride(now: Moment) -> str:
    preview, keys = now.preview, now.keys
    if not preview or not (preview.step or preview.advice.better_steps):
        return ""
    if preview.step and preview.hits:
        return (
            f"That @ is a ghost of you. Press {keys.of('f', 'enter')} to stride: "
            "you step there and attack as one action, and no foe moves in between."
        )
    if not preview.advice.better_steps:
        return f"From there you would hit nobody. {keys.of('.', '5')} puts the ghost back."
    best = preview.advice.better_steps[0]
    step = best.cell.minus(now.view.hero.at)
    key = keys.toward(step) if step in WAYS and not preview.step else keys.of("s")
    return (
        "Each digit counts the foes that you hit if you step there as you attack: a stride. "
        f"Press {key} to try the best, which hits {counted(best.count, 'foe')}."
    )


def _standing(now: Moment) -> str:
    if not now.preview or now.preview.step or not now.preview.hits:
        return ""
    return (
        f"This is a preview, with its victims lit. Press {now.keys.of('f', 'enter')} to attack "
        f"from here, or {now.keys.of('escape')} to think again at no cost."
    )


def _out_of_reach(now: Moment) -> str:
    preview, keys = now.preview, now.keys
    if not preview or preview.hits or any(hint.count for hint in preview.advice.hints):
        return ""
    leave = keys.of("escape")
    if preview.is_spell:
        return (
            f"No foe is in the spell's shape yet. Press {keys.of('w')} to wait a turn for them. "
            f"If they do not come, press {leave} and walk nearer, or try another spell."
        )
    return f"No foe is near enough for a stride yet. Press {leave}, and let them come or close in."


# The most urgent come first. The ids are stored.
IN_A_FIGHT: Mapping[str, Wording] = {
    "mark": _mark,
    "low-health": _low_health,
    "no-healing": _no_healing,
    "poison": _poison,
    "no-magic": _no_magic,
    "weapon-for-magic": _weapon_for_magic,
    "first-weapon": _first_weapon,
    "first-spell": _first_spell,
    "caster-in-melee": _caster_in_melee,
    "lunge": _lunge,
    "wary": _wary,
}
IN_A_PREVIEW: Mapping[str, Wording] = {
    "mark": _mark,
    "low-health": _low_health,
    "stride": _stride,
    "standing": _standing,
    "out-of-reach": _out_of_reach,
}
# These come back at each of their moments, until the player has done as they say.
UNTIL_HEEDED: Mapping[str, Callable[[Moment], bool]] = {
    "stride": _has_strode,
    "low-health": _has_healed,
}
