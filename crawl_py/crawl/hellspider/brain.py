"""Her brain: close in and strike, mark a pattern, lie exposed if it missed, and leap back."""

from attrs import evolve

from crawl_py.content.hellspider import BLOWS_BETWEEN
from crawl_py.crawl.components import Threat
from crawl_py.crawl.hellspider import patterns, stalking
from crawl_py.crawl.hellspider.body import step_back_into_the_world
from crawl_py.crawl.hellspider.fight_stats import leaves_at
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.poise import face, poise_of, saga_of
from crawl_py.crawl.hellspider.striking_marks import strike_beat
from crawl_py.crawl.monsters.brains import hunter, search
from crawl_py.crawl.monsters.finding_foes import nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.engine.components import TURN, Health
from crawl_py.engine.statuses import end_status, give_status
from crawl_py.engine.world import World

_RAGE_TURNS = 10


def hellspider(world: World, her: int) -> int:
    saga = saga_of(world)
    if marking.is_distracted(world, her):
        return hunter(world, her)
    if threat := world.entities.find(her, Threat):
        if marking.is_due(world, threat):
            strike_beat(world, saga, her, threat)
        return TURN
    step_back_into_the_world(world, her)  # Her marks may have been lifted just now.
    foe = nearest_foe(world, her)
    # Even while exposed, or one long opening would take her from half her HP to none.
    if foe is not None and patterns.begin_second_phase(world, saga, her, foe):
        end_status(world, her, "exposed")
        return TURN
    if marking.is_recovering(world, her, "exposed"):
        return TURN
    if foe is None:
        face(world, her, None)
        return search(world, her)
    _rage_if_nearly_down(world, saga, her)
    there = world.at(foe)
    _act(world, saga, her, foe)
    if is_alive(world, her) and not world.entities.has(her, Threat):
        face(world, her, world.at(foe) if is_alive(world, foe) else there)
    return TURN


def _act(world: World, saga: Saga, her: int, foe: int) -> None:
    poise = poise_of(world, her)
    if poise.recoiling:
        world.entities.put(her, evolve(poise, recoiling=False))
        if stalking.recoil(world, saga, her, foe):
            return
    # She shows a pattern at once, or a short fight would teach nothing.
    due = BLOWS_BETWEEN[saga.row] if poise.last else 1
    if poise.blows >= due and patterns.begin_pattern(world, saga, her, foe):
        return
    if stalking.attack_once(world, saga, her, foe):
        world.entities.put(her, evolve(poise_of(world, her), blows=poise.blows + 1))


def _rage_if_nearly_down(world: World, saga: Saga, her: int) -> None:
    """In the last third of this fight's HP."""
    health, quits_at = world.entities.get(her, Health), leaves_at(saga)
    if "berserk" in saga.gifts and 3 * (health.hp - quits_at) <= health.maximum - quits_at:
        give_status(world, her, "berserk", _RAGE_TURNS)
