"""A preview promises no harm that the cast cannot do. The rules, run for real, are the oracle."""

import re

import pytest
from attrs import evolve

from crawl_py.api import Cast, Point, Wait
from crawl_py.content import shapes
from crawl_py.content.magic import Damage, Drain, Knockback
from crawl_py.core.rng import Rng
from crawl_py.crawl import events as ev
from crawl_py.crawl.assist.foe_forecast import Stance
from crawl_py.crawl.assist.step_hints import hint_from_plan
from crawl_py.crawl.assist.wounds import magic_wounds
from crawl_py.crawl.components import Poison
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.screens.targeting.forecast import forecast
from crawl_py.engine.components import Blame, Health, Stats
from crawl_py.engine.events import Damaged, Died, Refused, StatusBegan, Transformed
from tests.crawl.magic.magics import SOURCES, Stage, answered
from tests.crawl.rules.items.kit import only
from tests.stage import field, run, staged
from tests.ui.seat import in_scene

ELEMENTS = ("fire", "cold", "electricity", "poison", "negative")
DEFENCES = {
    "bare": {},
    "armoured": {"ac": 6},
    "resistant": {"resist": dict.fromkeys(ELEMENTS, 1)},
    "weak": {"resist": dict.fromkeys(ELEMENTS, -1)},
    "proof": {"resist": dict.fromkeys(ELEMENTS, 3)},
    "wilful": {"mr": 1000},
    "undead": {"traits": ("undead",)},
    "fixed": {"traits": ("stationary", "unbanishable", "implacable", "unchanging")},
}
STAGES = [Stage(picture) for picture in ("@m...", "@.m..")]
CROWDS = [Stage(picture) for picture in ("@mm. ...m", "@mmm mmmm mmmm mmmm")]
LOOSE_CROWD = Stage("@m.. mm.. .... ....")  # For magic that only pushes, and so needs room.
_TRIES = 60


def befell(events, foe):
    """Whatever happened to a foe. A wound of nothing is not something."""
    felt = StatusBegan | ev.Poisoned | Died | Transformed
    return [
        event
        for event in events
        if (isinstance(event, ev.Moved) and event.actor.id == foe)
        or (isinstance(event, felt | Damaged) and event.target.id == foe)
        if not isinstance(event, Damaged) or event.amount
    ]


def prepared(stage, source, defence, seed=0):
    world = stage.world(source)
    foe = max(world.level.bodies.values())
    world.entities.change(foe, Stats, **defence)
    world.entities.put(foe, Health(60, 60))
    if isinstance(source.magic.shape, shapes.Tainted):
        world.entities.put(foe, Poison(1, Blame(None, "poison")))
    world.rng = Rng(seed)
    shape, north = source.magic.shape, Point(0, -1)
    is_drawn = isinstance(shape, shapes.Pattern)
    if is_drawn and shape.turns_to_face:
        return world, foe, world.at(stage.hero).plus(north)  # As `stages_for` has it.
    if is_drawn and shape.aimed and Point(0, 0) not in shape.facing(north):
        return world, foe, Point(1, 0)  # It falls beyond its aim.
    return world, foe, Point(4, 0) if isinstance(shape, shapes.Planted) else world.at(foe)


def stages_for(shape):
    """A picture may cover neither of the usual places."""
    yield from STAGES
    if isinstance(shape, shapes.Pattern):
        for offset in shape.facing(Point(0, -1)):
            yield Stage(field(15, m=offset).replace("\n", " "))


def preview_of(stage, source, defence):
    world, _, aim = prepared(stage, source, defence)
    view = view_of(world, stage.hero)
    power = source.power(view)
    outcome = plan(view.board, view.hero, source.magic, power, aim)
    hint = hint_from_plan(Stance(view.board, view.hero), source.magic, power, aim, outcome)
    wounds = magic_wounds(source.magic, power, hint)
    return forecast(view, source.magic, power, hint, wounds)(False)[0]


def outcomes(stage, source, defence, tries):
    for seed in range(tries):
        world, foe, aim = prepared(stage, source, defence, seed)
        events = answered(world, source.command(stage.hero, aim), yes=True)
        for _ in range(source.magic.charge or isinstance(source.magic.shape, shapes.Planted)):
            events += answered(world, Wait(stage.hero), yes=True)
        yield events, [e for e in befell(events, foe) if getattr(e, "cause", "") != "poison"], foe


@pytest.mark.parametrize("source", [s for s in SOURCES if s.magic.hostile], ids=lambda s: s.id)
def test_a_preview_promises_no_harm_that_the_cast_cannot_do(source):
    stages = stages_for(source.magic.shape)
    stage = next(s for s in stages if re.search("dummy(?! too close)", preview_of(s, source, {})))
    for name, defence in DEFENCES.items():
        text = preview_of(stage, source, defence)
        if "dummy immune" in text or text.startswith("No foe that it could affect"):
            assert text.startswith("No foe" if source.magic.shape.target else "No effect"), name
            assert not any(felt for _, felt, _ in outcomes(stage, source, defence, 2)), (name, text)
            continue
        span = re.search(r"[(,] ?(\d+)(?:-(\d+))?(?![-\d%]| arcs)", text)
        for events, felt, foe in outcomes(stage, source, defence, _TRIES):
            hits = [e for e in only(events, Damaged) if e.target.id == foe]
            amounts = [hit.amount for hit in hits if span and hit.cause == source.id]
            wounding = [e for e in source.magic.effects if isinstance(e, Damage | Drain)]
            for amount in [sum(amounts)] if amounts and len(wounding) > 1 else amounts:
                assert int(span[1]) <= amount <= int(span[2] or span[1]), (name, text)
            if felt:
                break
        else:
            pytest.fail(f"{text} But nothing happens to a foe that is {name}.")


@pytest.mark.parametrize(
    "source",
    [s for s in SOURCES if s.magic.hostile and not isinstance(s.magic.shape, shapes.Bolt)],
    ids=lambda source: source.id,
)
@pytest.mark.parametrize("nearest", ["resistant", "proof"])
def test_no_foe_is_promised_harm_that_a_nearer_one_keeps_from_it(source, nearest):
    aim = Point(2, 1) if source.magic.aimed else None

    def crowd(stage, seed, defence=nearest):
        world = stage.world(source)
        world.entities.change(world.level.bodies[Point(1, 0)], Stats, **DEFENCES[defence])
        if isinstance(source.magic.shape, shapes.Tainted):
            world.entities.put(world.level.bodies[Point(2, 0)], Poison(1, Blame(None, "poison")))
        world.rng = Rng(seed)
        return world

    def promised(stage, defence):
        view = view_of(crowd(stage, 0, defence), stage.hero)
        outcome = plan(view.board, view.hero, source.magic, source.power(view), aim)
        return [foe.id for foe in outcome.foes_of(view.hero)]

    effects = source.magic.effects
    only_pushes = effects and all(isinstance(effect, Knockback) for effect in effects)
    crowds = [LOOSE_CROWD] if only_pushes else CROWDS
    stage = next(stage for stage in crowds if promised(stage, "bare"))
    unharmed = promised(stage, nearest)
    for seed in range(_TRIES):
        if not unharmed:
            break
        world = crowd(stage, seed)
        events = answered(world, source.command(stage.hero, aim), yes=True)
        events += answered(world, Wait(stage.hero), yes=True)
        events = [event for event in events if getattr(event, "cause", "") != "poison"]
        unharmed = [foe for foe in unharmed if not befell(events, foe)]
    assert not unharmed


@pytest.mark.parametrize(
    ("picture", "power", "first", "reached"),
    [
        ("@ab", 50, {"resist": {"electricity": 1}}, "a"),
        ("@ab\n.c.", 50, {"resist": {"electricity": 1}}, "abc"),
        ("@ab", 50, {"resist": {"electricity": 3}}, ""),
        ("@abcde", 10, {}, "abc"),  # A neighbour, and two hops.
        ("@ab.c", 50, {}, "ab"),
    ],
)
def test_arcs_are_promised_only_to_those_whom_they_can_reach(picture, power, first, reached):
    script = ["preview static-discharge", *["cast static-discharge"] * 150]
    log = run(picture, *script, player={"power": power}, a=first)
    assert "".join(sorted(log.of("preview")[0]["targets"])) == reached
    assert {hit["target"] for hit in log.of("damage") if hit["amount"]} == set(reached)


def test_ramparts_call_an_ice_beast_immune_and_name_what_else_is_left_of_them(home):
    player = {"spells": ["frozen-ramparts"]}
    seat = in_scene(home, "##\n@m", player=player, m={"monster": "ice-beast"})
    assert "Immune: ice beast." in seat.type("p") and seat.game.turn == 0
    seat = in_scene(home, "##\n@m", player=player, m={"resist": {"cold": 3}})
    assert "Hits dummy (frosted, now and each turn" in seat.type("f")


@pytest.mark.parametrize(
    ("spell", "reason"),
    [("foxfire", "There is no room beside you."), ("corpse-rot", "There is no corpse in reach.")],
)
def test_p_gives_the_true_reason_for_not_casting_at_a_neighbour(home, spell, reason):
    assert reason in in_scene(home, "@m", player={"spells": [spell]}).type("p")


def test_draining_a_demonic_crawler_is_immune_and_p_refuses(home):
    player = {"spells": ["vampiric-draining"]}
    seat = in_scene(home, "@m", player=player, m={"monster": "demonic-crawler"})
    assert "No effect; demonic crawler immune." in seat.type("f")
    assert "Immune: demonic crawler." in seat.type("\x1b", "p")
    assert seat.game.turn == 0


def test_a_foe_that_the_spell_passes_over_is_called_immune_too(home):
    seat = in_scene(home, "@.m", player={"spells": ["pain"]}, m={"monster": "zombie"})
    assert "Immune: zombie." in seat.type("p")
    assert "Your spells land: Pain (immune)." in seat.type("x", "+", "v")
    assert "zombie immune" in seat.type("\x1b", "\x1b", "f")


def test_the_cursor_passes_an_immune_foe_for_one_that_it_can_hurt():
    log = run("m@..n", "cast flame-tongue", m={"resist": {"fire": 3}})
    assert log.hurt() == "n"
    preview = run("@m", "preview flame-tongue", m={"resist": {"fire": 3}}).of("preview")[0]
    assert (preview["targets"], preview["immune"]) == ([], ["m"])


def test_an_unforced_cast_at_the_immune_is_refused_for_free():
    game = staged("@m", m={"mr": 1000})
    cast = Cast(game.hero, "slow", Point(1, 0))
    assert only(game.do(cast), Refused)[0].reason == "Immune: dummy. Z casts it anyway."
    assert only(game.do(evolve(cast, forced=True)), ev.SpellCast)


def test_draining_promises_no_more_than_the_caster_is_missing(home):
    seat = in_scene(home, "@m", player={"spells": ["vampiric-draining"]})
    assert "You are not wounded." in seat.type("f")
    seat.game.world.entities.put(seat.game.hero, Health(998, 1000))
    assert "Hits dummy (2, 100%)." in seat.type("\x1b", ".", "f")


def test_wisps_say_whom_they_hit_and_how_often(home):
    seat = in_scene(home, "....\n@..m\n....", player={"spells": ["foxfire"]})
    assert "Hits dummy twice (" in seat.type("f")


def test_hourglass_needs_no_wound_since_it_does_more_than_drain(home):
    seat = in_scene(home, "m.@", player={"spells": ["hourglass"], "damage": 10})
    assert "Hits dummy (15); strongly." in seat.type("za")
    assert "Hourglass hits the dummy for 15" in seat.type("f")


def test_a_wall_of_flame_is_laid_before_any_foe_stands_in_it(home):
    seat = in_scene(home, field(13, a=(6, 0)), player={"spells": ["firebreak"]})
    assert "Leaves a flame cloud, with no foe in it." in seat.type("za")
    seat.type("f")
    hero = seat.game.view.hero.at
    laid = {cell.minus(hero) for cell in seat.game.view.clouds}
    assert laid == {(1, -2), (1, 2), *((2, dy) for dy in range(-2, 3))}


def test_a_spell_that_wounds_and_leaves_a_cloud_tells_of_both(home):
    seat = in_scene(home, "@..m", player={"spells": ["volcano"]})
    seat.resize(120, 30)
    assert re.search(r"Hits dummy .*leaves a flame cloud", seat.type("za"))
