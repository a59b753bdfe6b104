"""The oracle's account against the game's: deed by deed, and then all that is left on the level."""

from collections.abc import Mapping

from attrs import fields

from crawl_py.crawl.magic.delayed import orbs, spheres
from crawl_py.engine.world import World
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation, require_same
from crawl_py.tools.fuzz.oracle import carriers
from crawl_py.tools.fuzz.oracle.deeds import Deed, cells_text
from crawl_py.tools.fuzz.oracle.state import Creature, State

_OF_PUSHES = ("(knockback)", "(pull)", "collision")


def check_deed(rule: str, state: State, expected: Deed | None, actual: Deed | None) -> None:
    """`rule` is the property to blame, unless the deeds themselves point to another."""
    if expected == actual:
        return
    both = [deed for deed in (expected, actual) if deed]
    if actual and actual.detail.endswith("(dodged)"):
        rule = "sure"
    elif any(word in deed.detail for deed in both for word in _OF_PUSHES):
        rule = "pushes"
    elif expected and actual and expected.verb == actual.verb == "loses":
        rule = "strength" if expected.cells == actual.cells else rule
    elif all(deed.verb == "regains" and deed.detail.startswith("0 HP") for deed in both):
        rule = "echo"
    message = f"by the oracle, {_told(state, expected)}; in the game, {_told(state, actual)}"
    raise Violation(rule, message, _cells(state, expected), _cells(state, actual))


def _told(state: State, deed: Deed | None) -> str:
    if deed is None:
        return "nothing more happens"
    who = "the caster" if deed.who == state.hero else f"#{deed.who}" if deed.who else "it"
    return " ".join(filter(None, (who, deed.verb, deed.detail)))


def _cells(state: State, deed: Deed | None) -> tuple[Cell, ...]:
    doer = state.creatures.get(deed.who) if deed else None
    return deed.cells if deed and deed.cells else (doer.at,) if doer else ()


def check_creatures(rule: str, expected: State, actual: State) -> None:
    if expected.creatures == actual.creatures:
        return
    for each in sorted({*expected.creatures, *actual.creatures}):
        ours, theirs = expected.creatures.get(each), actual.creatures.get(each)
        places = ([creature.at] if creature else [] for creature in (ours, theirs))
        if not (ours and theirs):
            raise Violation(rule, f"#{each} should {'' if ours else 'not '}be there", *places)
        for name in (field.name for field in fields(Creature)):
            if (due := getattr(ours, name)) != (found := getattr(theirs, name)):
                message = f"the {name} of #{each} should be {due}, not {found}"
                raise Violation("echo" if name == "mp" else rule, message, *places)


def check_carriers(rule: str, expected: State, world: World) -> None:
    """What they are yet to do. To wait for each orb to land and each sphere to tire takes long."""
    for each, flight in expected.all(carriers.Orb).items():
        orb = world.entities.get(each, orbs.Orb)
        require_same(rule, "the course of an orb", flight.course, orb.course)
        require_same(rule, "where an orb expects its target", [flight.aimed_at], [orb.aimed_at])
    for each, orders in expected.all(carriers.Sphere).items():
        if orders.shots != (shots := world.entities.get(each, spheres.Sphere).shots):
            message = f"a sphere should have {orders.shots} shots left, not {shots}"
            raise Violation(rule, message, actual=[world.at(each)])


def check_ground(rule: str, expected: State, actual: State) -> None:
    _check_layer(rule, "cloud", expected.clouds, actual.clouds)
    _check_layer(rule, "changed ground", expected.patches, actual.patches)
    _check_layer(rule, "time for the corpse to rot", expected.corpses, actual.corpses)
    if expected.ground != actual.ground:
        ours, theirs = ({c: s.terrain(c).id for c in s.cells()} for s in (expected, actual))
        _check_layer(rule, "terrain", ours, theirs)


def _check_layer(
    rule: str, name: str, expected: Mapping[Cell, object], actual: Mapping[Cell, object]
) -> None:
    if expected != actual:
        cell = min(c for c in {*expected, *actual} if expected.get(c) != actual.get(c))
        due, found = expected.get(cell, "none"), actual.get(cell, "none")
        message = f"the {name} at {cells_text([cell])} should be {due}, not {found}"
        agreed = (c for c in actual if c != cell or c not in expected)
        raise Violation(rule, message, expected, agreed)
