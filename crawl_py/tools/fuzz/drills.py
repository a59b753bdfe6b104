"""Runs that are set up for rules which a random run seldom gets to, such as a pull into a web."""

from attrs import evolve

from crawl_py.content import shapes
from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.scenes.script import CastSpell, Climb, Pause, Reload, Step, Walk
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Outfit, Run
from crawl_py.tools.fuzz.oracle.spells import is_aimed
from crawl_py.tools.fuzz.strategies import SEEDS, TOP_POWER

_ROOM = "????? ????? ??@?? ????? ?????"
_CORNER = "@.??? ..??? ????? ?????"
_FIELD = "@....... ........ ........ ........ ......?. .....??? ....???c .....???"
_LEDGE = "####### #.....# #.@?_## #.._### #######"
_LANE = ".....?? @....?? ....??? ....???"
_FROM_A_STONE = "starburst|hailstorm|fireball|maelstrom|foxfire|searing-ray|probe-meteor|arc-lash"
_PACES = ("haste", "slow", None, None, None)  # So that some things end between two turns.
_RELOADING_PERCENT = 20


@frozen
class Drill:
    """Each `?` of the `picture` is one of the `glyphs`, at random.

    A word of the `script` is a spell, a step such as `ne`, a number of turns to wait, `down` or
    `up`; or a choice of those, as in `n|s`. Without an `aim`, each cast has one at random.
    """

    script: str
    glyphs: str = "."
    picture: str = _ROOM
    outfit: Outfit = Outfit()
    aim: Point | None = None


DRILLS = (
    # Ground that is laid, and then entered.
    Drill("probe-snares probe-hook|maelstrom n|e|sw 1 probe-shove 4", "~~~~~~.mmcf"),
    Drill("probe-traps n|e|sw 2 s|w|ne 2", "....~~m"),
    Drill("e w probe-floe|probe-snares 1 1 1 3", "..~_+#wm", "????? ??+?? ?+@+? ??+?? ?????"),
    Drill("noxious-bog e s w n e 2 ignite-poison 2", "...~_cg", "@.?? .~?? ????"),
    Drill("probe-kindle probe-kindle|1 e|s 2 w|n 3", "......mc"),
    Drill("probe-taint e|s ignite-poison|probe-kindle w|n 2", "......mpa"),
    # Ground that focuses, and ground that gives way. Nothing is laid on the stairs at the start.
    Drill(f"probe-leys e e w {_FROM_A_STONE} 1 e {_FROM_A_STONE} 2", "......mmf", _LANE),
    Drill("probe-slabs e e w e|s|w probe-hook|probe-shove 2 w|n 6", "......cjm", _LANE),
    # Elements on the ground.
    Drill("probe-snares|mephitic-cloud starburst|fireball hailstorm flame-fan 2", "...~~_mmc"),
    Drill("hailstorm|whiteout cinder-wheel|sunfall 1 hailstorm arc-lash|shock 2", ".~~~__mfa"),
    Drill("noxious-bog e s flame-fan|firebreak ice-splinters 2", "...~cg", "@.?? .~?? ????"),
    # Deep water, where nothing can be put.
    Drill("fulminant-prism probe-muster probe-moon bend-space summon-pack 2", "___~~..m"),
    Drill("probe-shove probe-bore 1", "dq", _LEDGE, aim=Point(4, 2)),
    # Wounds, poison and corpses to work on.
    Drill("probe-hurt probe-taint ignite-poison probe-leech probe-mend purify", "......mlpva"),
    Drill("probe-cull corpse-rot corpse-rot 1 corpse-rot", ".....wwwu"),
    Drill("probe-cull 58 corpse-rot corpse-rot corpse-rot", ".w", "@?w w?w"),
    Drill("inner-flame inner-flame magic-dart e|s probe-cull probe-cull 1", "....llwa", _CORNER),
    Drill("vile-clutch|probe-smother 6 probe-fuse 3", "......md", _CORNER),
    Drill("probe-exile|probe-calm|probe-warp probe-warp probe-calm", "......nlwhub"),
    Drill("hibernation|lullaby hibernation probe-cull", "...md", "@?? ???"),
    # Channels, until the MP or the target is gone, or the caster moves.
    Drill("searing-ray|probe-jet 4", ".....md", _CORNER, Outfit(mp=4)),
    Drill("probe-torrent|searing-ray 3 probe-jet 1 e|s 1", ".....wwlcia", _CORNER),
    Drill("probe-jet 2 probe-jet|searing-ray 4", "......#cjg", _CORNER),
    # Carriers.
    Drill("probe-daze orb-of-destruction|probe-comet 3", "......#", _FIELD),
    Drill("orb-of-destruction|probe-comet orb-of-destruction|e|s 2", "....jia", _FIELD),
    Drill("probe-moon|battlesphere probe-lance e|s probe-cull blink probe-lance", ".....#mmyia"),
    Drill("probe-sun probe-whisk magic-dart 1", "..m", "@?#?? ??#?? ??#m?"),
    Drill("fulminant-prism|probe-mine|probe-reel probe-smash|e|s 2", "....iimua", _CORNER),
    Drill("probe-swarm foxfire probe-swarm", "......wwiiyao"),
    # Magic that lands later, or on what is unseen.
    Drill("probe-eddy|probe-quake e|s|1 2 probe-meteor probe-meteor 3", "......mmcia"),
    Drill("probe-vortex|probe-undertow probe-hook|beckon probe-volley", ".......mqiia", _CORNER),
    Drill("frozen-ramparts|probe-hedge e|s frozen-ramparts|1 5", "....##%mca", _CORNER),
    Drill("probe-muster probe-muster|summon-pack 4 rat-swarm rat-swarm", "........mia"),
    Drill("probe-bore", "#%#.", "######## #@.#???# ########", aim=Point(6, 1)),
    # Magic that aims itself, among ties.
    Drill("probe-shell probe-eruption probe-seeker probe-sniper", ".......mmlna"),
    # Leaving, by the stairs or by magic.
    Drill("probe-meteor|probe-quake|probe-hedge|probe-floe down 3 up 2", ".....#m", _CORNER),
    Drill("probe-loosen probe-anchor 2", picture="@.."),
    Drill("probe-whisk probe-whisk", "....~m", "@.............?????"),
    Drill("probe-hone probe-hone probe-hone", picture="@", outfit=Outfit(weapon="dagger")),
)  # fmt: skip


def drill_run(rng: Rng, content: Content, drill: Drill) -> Run:
    picture = "".join(rng.choice(drill.glyphs) if mark == "?" else mark for mark in drill.picture)
    arena = Arena(picture, seed=rng.below(SEEDS))

    def step(word: str) -> Step:
        if word in COMPASS:
            return Walk(COMPASS[word])
        if word.isdigit():
            return Pause(int(word))
        if word in ("down", "up"):
            return Climb("down" if word == "down" else "up")
        return CastSpell(word, drill.aim or _aim(rng, arena, content.spells[word]), False)

    steps = [step(rng.choice(word.split("|"))) for word in drill.script.split()]
    if rng.chance(_RELOADING_PERCENT):
        steps.insert(1, Reload())
    outfit = evolve(drill.outfit, status=rng.choice(_PACES))
    return Run(arena, rng.between(0, TOP_POWER), tuple(steps), outfit)


def _aim(rng: Rng, arena: Arena, spell: Spell) -> Point | None:
    """None leaves the cursor where it starts."""
    if isinstance(spell.shape, shapes.Spot | shapes.Planted):
        return Point(*rng.choice([*arena.glyphs]))
    is_pointed = is_aimed(spell) and arena.creatures and rng.chance(50)
    return Point(*rng.choice([*arena.creatures])) if is_pointed else None
