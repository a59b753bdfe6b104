"""What follows from an attack, in words: who dies, what it costs, and what can strike back."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from crawl_py.content.guard import GUARD
from crawl_py.content.pictures import facing_toward
from crawl_py.content.places import Hazard
from crawl_py.core.columns import width_of
from crawl_py.core.words import counted, the
from crawl_py.crawl.assist.counters import counter_from
from crawl_py.crawl.assist.exposure import (
    blows_from,
    can_jump,
    can_shoot,
    striking_distance,
    will_lunge,
)
from crawl_py.crawl.assist.foe_tricks import after_mirroring, will_yank
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.board import Figure
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.messages.hellspider_answers import ANSWER_WORDS
from crawl_py.crawl.rules.combat.odds import is_harmed_by, percent
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.screens.targeting.forecast import names_of, span
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import NORMAL_SPEED
from crawl_py.geometry.point import Cells, Point, bearing
from crawl_py.ui.paint import Line


def after_kills(width: int, wounds: Sequence[Wound], rest: Callable[[bool], Line]) -> Line:
    """Who dies, and then `rest`. To fit on one row, odds are given up sooner than names."""
    for brief, with_odds in product((False, True), (True, False)):
        text, colour = rest(brief)
        text = " ".join([*_kills(wounds, brief=brief, with_odds=with_odds), text]).strip()
        if width_of(text) <= width:
            break
    return text, colour


def _kills(wounds: Sequence[Wound], *, brief: bool, with_odds: bool) -> list[str]:
    """One sentence for the sure kills, and one for those that are likelier than not."""
    sentences = []
    if sure := [wound.foe for wound in wounds if wound.is_surely_fatal]:
        sentences.append(f"Surely kills {names_of(sure, brief)}.")
    if likely := [wound for wound in wounds if wound.is_probably_fatal]:
        odds = f" ({span(percent(wound.kill) for wound in likely)}%)" if with_odds else ""
        sentences.append(f"Probably kills {names_of([w.foe for w in likely], brief)}{odds}.")
    return sentences


def costs(option: Option) -> list[str]:
    echoes = (f"{n} {unit} back." for n, unit in ((option.echo, "MP"), (option.heals, "HP")) if n)
    return [*echoes, f"Takes {counted(f'{option.aut / TURN:g}', 'turn')}."]


def threats_after(
    view: View,
    saga: Saga | None,
    cell: Point,
    aut: int,
    wounds: Sequence[Wound],
    outcome: Plan,
    *,
    pushes: bool,
) -> dict[int, str]:
    """What each foe that may live can do to a hero who ends on `cell`, or "" for nothing."""
    dead = {wound.foe.id for wound in wounds if wound.is_surely_fatal}
    pushed, strong = {wound.foe.id for wound in wounds if pushes}, outcome.strong_now
    distance = view.board.metric.distance

    def threat(foe: Figure) -> str:
        if foe.intent == "burst":  # That is its last act, however fast it is.
            return ""
        is_near = distance(foe.at, cell) <= striking_distance(view, foe, aut)
        blow = is_near and _blow(view, foe, cell, aut, strong, is_pushed=foe.id in pushed)
        return blow or _threat_from_afar(view, saga, foe, cell)

    return {foe.id: threat(outcome.after_cast(foe)) for foe in view.foes if foe.id not in dead}


def standing_aut(view: View) -> int:
    """How long an action takes that has no step in it."""
    return TURN * NORMAL_SPEED // view.hero.stats.speed


def standing_threats(view: View, saga: Saga | None) -> dict[int, str]:
    return threats_after(view, saga, view.hero.at, standing_aut(view), (), Plan(), pushes=False)


def dangers(
    view: View,
    cell: Point,
    wounds: Sequence[Wound],
    outcome: Plan,
    by_foe: Mapping[int, str],
    *,
    cause: str,
    brief: bool,
) -> Line:
    """What can hurt a hero who ends on `cell`, with `by_foe` as `threats_after` gives it."""
    dead = {wound.foe.id for wound in wounds if wound.is_surely_fatal}
    living = [outcome.after_cast(foe) for foe in view.foes if foe.id not in dead]
    threats: dict[str, list[Figure]] = {}
    for foe in living:
        if threat := by_foe[foe.id]:
            threats.setdefault(threat, []).append(foe)
    # Out of the world she is no foe to aim at, but her marks still fall.
    markers = [*living, *(other for other in view.others if other.marks and not other.tangible)]
    perils = _perils(view, cell, markers, brief)
    if answer := counter_from(view, cause, cell, (w.foe for w in wounds if w.foe.id not in dead)):
        perils.insert(0, f"SHE {ANSWER_WORDS[answer].deed.upper()}")
    parts = [*perils, *(f"{names_of(foes, brief)} {threat}" for threat, foes in threats.items())]
    taken = {foe.at for foe in living}
    parts += [
        _landing(view, cell, foe, foe.landing)
        for foe in markers
        if foe.landing and foe.landing not in taken and cell not in foe.marks
    ]
    is_plain_blow = cause == "melee" and cell == view.hero.at  # A grade may make one strong.
    may_focus = bool(outcome.strong) and not is_plain_blow
    ground = [] if brief else _what_the_ground_does(view, cell, living, may_focus)
    if not parts:
        return f"Then: {'; '.join(['no foe in view can strike you', *ground])}.", "green"
    return f"Then: {'; '.join([*parts, *ground])}.", "lightred" if perils else "yellow"


def _what_the_ground_does(
    view: View, cell: Point, foes: list[Figure], may_focus: bool
) -> list[str]:
    deeds, hero, ground = [], view.hero, view.grid[cell]
    if blasted := [foe for foe in foes if _blast_at(view, foe.at, foe)]:
        deeds.append(f"{names_of(blasted, False)} blasted")
    if cell != hero.at and leaves_a_gap(view.grid, hero.at, hero.stats.traits):
        deeds.append("a gap opens behind you")
    if ground.gives_way and ground.gives_way.when == "used" and may_focus:
        deeds.append(f"{the(ground.name)} is spent")
    return deeds


def _blast_at(view: View, cell: Point, victim: Figure) -> Hazard | None:
    vent = view.grid[cell].vent if cell in view.venting else None
    return vent.blast if vent and is_harmed_by(victim.stats, vent.blast) else None


def _landing(view: View, cell: Point, foe: Figure, landing: Point) -> str:
    """The Hellspider comes down facing the cell that the hero has left."""
    if foe.guard is None:
        return f"{names_of([foe], True)} lands {bearing(cell, landing)}"
    facing = facing_toward(view.hero.at.minus(landing), diagonals=False)
    is_guarded = cell.minus(landing) in GUARD.pictures.get(facing, ())
    return f"she lands {bearing(cell, landing)}, {'guarding' if is_guarded else 'flank to'} you"


def _blow(view: View, foe: Figure, cell: Point, aut: int, strong: Cells, *, is_pushed: bool) -> str:
    if not blows_from(view, foe, cell, aut, strong=strong):
        return "will stumble" if after_mirroring(view, foe, cell).statuses != foe.statuses else ""
    if will_yank(view, foe, cell):
        return "can yank you in"
    if is_pushed:
        return "can strike unless pushed off"
    # Not "will": a lunger needs a free cell, which another may take first.
    return "can lunge" if will_lunge(view, foe, cell, strong) else "can strike"


def _threat_from_afar(view: View, saga: Saga | None, foe: Figure, cell: Point) -> str:
    if can_jump(view, saga, foe, cell):
        return "can jump at you"
    if not can_shoot(view, saga, foe, cell):
        return ""
    return "can shoot strongly" if view.grid[foe.at].focuses else "can shoot"


def _perils(view: View, cell: Point, foes: list[Figure], brief: bool) -> list[str]:
    """Those of the cell itself."""
    perils, ground = [], view.grid[cell]
    if markers := [foe for foe in foes if cell in foe.marks]:
        perils.append(f"MARKED by {names_of(markers, brief)}")
    charges = (charge for charge in view.charges if cell in charge.unsafe)
    perils += dict.fromkeys(f"MARKED by {view.content.cause_name(c.cause)}" for c in charges)
    if blast := _blast_at(view, cell, view.hero):
        perils.append(f"MARKED by {view.content.cause_name(blast.cause)}")
    if hazard := view.hazard_at(cell):
        perils.append(f"IN {view.content.cause_name(hazard.cause).upper()}")
    if ground.snare and cell != view.hero.at and "web-walker" not in view.hero.stats.traits:
        perils.append(f"IN {ground.name.upper()}")
    return perils
