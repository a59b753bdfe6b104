"""Short runs, among foes that fight back: of strides, of magic that lingers, and under marks."""

from collections.abc import Sequence

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.content.brains import MARKED_ATTACKS
from crawl_py.content.catalogue import Content
from crawl_py.content.guard import ANSWERS
from crawl_py.content.hellspider import LAST_ROW
from crawl_py.content.magic import Spell
from crawl_py.core.rng import Rng
from crawl_py.crawl.scenes.script import CastSpell, Climb, Pause, Reload, Step, UseTechnique, Walk
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.tools.fuzz.arena import CHOSEN, Arena
from crawl_py.tools.fuzz.cases import Outfit, Run
from crawl_py.tools.fuzz.oracle.lines import distance, reach
from crawl_py.tools.fuzz.oracle.spells import is_aimed
from crawl_py.tools.fuzz.strategies import TOP_POWER, random_aim, random_arena
from crawl_py.trackers.terms import HELLSPIDER

STRIDES_PER_RUN = 3

_STRIDE_CREATURES = "ccccccrgmeiiwo"
_CROWD = "cccjrgaabiiwwllmdpvouyeh"
_HINDRANCES = ("confused", "webbed", *[None] * 18)
_STATUSES = ("haste", "slow", "tethered", "tethered", "bog-trail", *[None] * 10)
_MEDDLING = ("probe-shove", "probe-cull", "probe-lance", "probe-taint", "inner-flame", "fireball")
_MEDDLING_WITH: dict[type, tuple[str, ...]] = {
    shapes.Familiar: (
        "probe-lance",
        "fireball",
        "slow",
        "probe-comet",
        "probe-cull",
        "probe-whisk",
    ),
    shapes.Planted: ("probe-smash", "probe-smash", "probe-shove"),
    shapes.Homing: ("probe-shove", "probe-vortex", "blink", "probe-comet"),
}
_LEAST_ROOM = 30  # The open cells that an arena needs, for magic to play out in.
_MOST_CREATURES = 8
_FOLLOW_UPS = 5
_LEAVING_PERCENT = 15
_LONG_SHOT_PERCENT = 70
_SECOND_PHASE_PERCENT = 30  # Of the Hellspider's runs.
_TURNS_UNDER_MARKS, _TURNS_UNDER_PATTERNS = 6, 16
_INSTANT = (
    shapes.Bolt | shapes.Burst | shapes.Star | shapes.Annulus | shapes.Smite | shapes.Cone
    | shapes.Pattern
)  # fmt: skip
_SLOW = shapes.Homing | shapes.Planted | shapes.Familiar | shapes.Fringe | shapes.Ring


def lingers(spell: Spell) -> bool:
    """Whether it leaves something behind, or needs something that a single cast cannot set up."""
    simple = all(isinstance(effect, kinds.Damage) for effect in spell.effects)
    return not (simple and isinstance(spell.shape, _INSTANT)) or acts_later(spell)


def acts_later(spell: Spell) -> bool:
    return isinstance(spell.shape, _SLOW) or bool(spell.repeats or spell.charge)


def markers(content: Content) -> list[str]:
    """The monsters that lay marks."""
    kinds = [
        kind.id
        for kind in content.monsters.values()
        if kind.brain in MARKED_ATTACKS or (kind.tricks and kind.tricks.signature)
    ]
    return [*kinds, *[HELLSPIDER] * (LAST_ROW + 1)]  # She is as many monsters as she has fights.


def spell_run(rng: Rng, spell: Spell) -> Run:
    """Most take their best aim, since that is the one that a digit is for."""
    arena = _arena(rng, _STRIDE_CREATURES)
    steps: list[Step] = [
        CastSpell(spell.id, _aim(rng, arena, spell, 25), False, way)
        for way in _ways(rng, arena, STRIDES_PER_RUN)
    ]
    outfit = Outfit(spell=spell.id, status=rng.choice(_HINDRANCES))
    return Run(arena, rng.between(0, TOP_POWER), tuple(steps), outfit)


def technique_run(rng: Rng, weapon: str) -> Run:
    """A technique that would hit nobody is refused, so a plain step comes between them."""
    arena = _arena(rng, _STRIDE_CREATURES)
    ways = _ways(rng, arena, STRIDES_PER_RUN)
    steps: list[Step] = [UseTechnique(way, only_preview=False) for way in ways]
    steps.insert(1, Walk(rng.choice(list(COMPASS.values()))))
    return Run(arena, 0, tuple(steps), Outfit(weapon=weapon, status=rng.choice(_HINDRANCES)))


def lingering_run(rng: Rng, content: Content, spell: Spell) -> Run:
    """What it needs, the spell, and then waits, steps, more magic, and perhaps the stairs."""
    arena, groundwork = _arena(rng, _CROWD, is_for_a_fight=True), _groundwork(spell)
    if isinstance(spell.shape, shapes.Homing) and rng.chance(_LONG_SHOT_PERCENT):
        arena, groundwork = _with_one_far_foe(rng, arena), [*groundwork, "probe-daze"]

    def cast(name: str) -> Step:
        return CastSpell(name, _aim(rng, arena, content.spells[name], 30), only_preview=False)

    steps = [*map(cast, groundwork), cast(spell.id)]
    meddling = _MEDDLING_WITH.get(type(spell.shape), _MEDDLING)
    if isinstance(spell.shape, shapes.Planted | shapes.Homing) and rng.chance(50):
        steps.append(cast(rng.choice(meddling)))  # It will be gone a turn later.
    for way in _ways(rng, arena, _FOLLOW_UPS):
        options = (
            Pause(rng.choice((1, 1, 2, 4))),
            Walk(way),
            cast(spell.id),
            cast(rng.choice(meddling)),
        )
        steps.append(rng.weighted(zip(options, (4, 2, 2, 3), strict=True)))
    if rng.chance(_LEAVING_PERCENT):
        walked = [step.step for step in steps if isinstance(step, Walk)]
        back = [Walk(Point(-x, -y)) for x, y in reversed(walked)]
        steps += [Reload(), *back, Climb("down"), Climb("up"), Pause(1)]
    needs_a_weapon = any(isinstance(effect, kinds.Enchant) for effect in spell.effects)
    outfit = Outfit(weapon="dagger" if needs_a_weapon else None, status=rng.choice(_STATUSES))
    return Run(arena, rng.between(0, TOP_POWER), tuple(steps), outfit)


def _with_one_far_foe(rng: Rng, arena: Arena) -> Arena:
    """An orb steers only while it has a way to go."""
    bare = arena.repainted(dict.fromkeys(arena.creatures, "."))
    ground = [cell for cell in sorted(reach(bare)) if bare.glyph(cell) == "."]
    ground.sort(key=lambda cell: distance(arena.caster, cell))
    return bare.repainted({rng.choice(ground[-12:]): "c"}) if ground else arena


def _groundwork(spell: Spell) -> list[str]:
    """The probes that leave it corpses, poison or a wounded caster to work on."""
    effects = spell.effects
    wants_poison = isinstance(spell.shape, shapes.Tainted) or any(
        getattr(effect, "grows_with", None) == "poison" or getattr(effect, "only_fuel", False)
        for effect in effects
    )
    needs = {
        "probe-cull": spell.needs_corpse,
        "probe-taint": wants_poison,
        "probe-hurt": any(isinstance(e, kinds.Drain | kinds.Restore | kinds.Cure) for e in effects),
    }
    return [probe for probe, is_needed in needs.items() if is_needed]


def monster_run(rng: Rng, monster: str) -> Run:
    """The hero mostly stays put and takes it, but may step, or shove the monster off its marks."""
    if monster == HELLSPIDER:
        return _hellspider_run(rng)
    arena = _arena(rng, CHOSEN * 4 + "camgi", is_for_a_fight=True)
    shove = CastSpell("probe-shove", None, only_preview=False)
    steps = []
    for way in _ways(rng, arena, _TURNS_UNDER_MARKS):
        options: list[tuple[Step, int]] = [(Pause(1), 6), (Walk(way), 3), (shove, 1)]
        steps.append(rng.weighted(options))
    return Run(arena, 0, tuple(steps), Outfit(monster=monster, status=rng.choice(_HINDRANCES)))


def _hellspider_run(rng: Rng) -> Run:
    """Any fight, with any answers. The hero mostly moves, since a second beat needs a dodge."""
    arena = _arena(rng, CHOSEN * 4 + "cam", is_for_a_fight=True)
    _, *others = (cell for cell in arena.glyphs if arena.glyph(cell) == CHOSEN)
    arena = arena.repainted(dict.fromkeys(others, "."))
    shove, steps = CastSpell("probe-shove", None, only_preview=False), []
    for way in _ways(rng, arena, _TURNS_UNDER_PATTERNS):
        options: list[tuple[Step, int]] = [(Walk(way), 12), (Pause(1), 2), (shove, 2)]
        steps.append(rng.weighted([*options, (Reload(), 1)]))
    answers = tuple(answer for answer in ANSWERS if rng.chance(40))
    outfit = Outfit(monster=HELLSPIDER, fight=rng.between(1, LAST_ROW + 1), powers=answers)
    if rng.chance(_SECOND_PHASE_PERCENT):  # It comes in her last fight, at half her HP.
        outfit = evolve(outfit, fight=LAST_ROW + 1, hp_percent=50)
    return Run(arena, 0, tuple(steps), outfit)


def _arena(rng: Rng, creatures: str, *, is_for_a_fight: bool = False) -> Arena:
    """With one of the first kind of creature. A fight needs room, and in a crowd takes long."""
    while True:
        arena = random_arena(rng, creatures)
        room = sum(map(arena.is_open, arena.glyphs))
        suits_a_fight = room >= _LEAST_ROOM and len(arena.creatures) <= _MOST_CREATURES
        if creatures[0] in arena.glyphs.values() and (suits_a_fight or not is_for_a_fight):
            return arena


def _aim(rng: Rng, arena: Arena, spell: Spell, percent: int) -> Point | None:
    """A random one so often, and otherwise none, which leaves the cursor where it starts."""
    is_pointed = isinstance(spell.shape, shapes.Spot | shapes.Tunnel) or rng.chance(percent)
    aim = random_aim(rng, arena.caster, list(arena.creatures))
    return Point(*aim) if is_aimed(spell) and is_pointed else None


def _ways(rng: Rng, arena: Arena, count: int) -> Sequence[Point]:
    """Mostly onto open ground, as far as the map alone tells."""
    cell, ways = Point(*arena.caster), []
    for _ in range(count):
        every = list(COMPASS.values())
        clear = [way for way in every if arena.glyph(cell.plus(way)) in ".~i@"]
        ways.append(way := rng.choice(clear if clear and rng.chance(90) else every))
        cell = cell.plus(way) if way in clear else cell
    return ways
