"""Which function handles each basic command, and what happens at the end of each turn."""

from crawl_py.crawl import commands, components, events
from crawl_py.crawl.rules.combat.damage import regenerate
from crawl_py.crawl.rules.combat.death import expire_conjurations
from crawl_py.crawl.rules.combat.noise import notice_heroes, shout
from crawl_py.crawl.rules.combat.poison import suffer_poison
from crawl_py.crawl.rules.combat.status_sources import end_sourceless_statuses
from crawl_py.crawl.rules.dungeon import movement
from crawl_py.crawl.rules.dungeon.hazards import expire_hazards, suffer_hazards
from crawl_py.crawl.rules.dungeon.stairs import take_stairs
from crawl_py.crawl.rules.hero.experience import (
    note_practice,
    set_skill_target,
    set_training,
    train,
)
from crawl_py.crawl.rules.items import inventory
from crawl_py.engine import components as engine_components
from crawl_py.engine.events import Damaged, Missed
from crawl_py.engine.statuses import expire_statuses
from crawl_py.engine.world import Rulebook

BASIC_RULES = Rulebook(
    handlers={
        commands.Move: movement.move,
        commands.Wait: movement.wait,
        commands.Shout: shout,
        commands.CloseDoor: movement.close_door,
        commands.TakeStairs: take_stairs,
        commands.PickUp: inventory.pick_up,
        commands.Drop: inventory.drop,
        commands.Equip: inventory.equip,
        commands.Unequip: inventory.unequip,
        commands.Reletter: inventory.reletter,
        commands.Inscribe: inventory.inscribe,
        commands.Train: train,
        commands.SetTraining: set_training,
        commands.SetSkillTarget: set_skill_target,
    },
    each_turn=(
        suffer_hazards,
        suffer_poison,
        regenerate,
        expire_hazards,
        expire_statuses,
        expire_conjurations,
        notice_heroes,
    ),
    after_deaths=(end_sourceless_statuses,),
    reactions=(
        (events.Moved, inventory.look_underfoot),
        (events.SpellCast, note_practice),
        (Damaged, note_practice),
        (Missed, note_practice),
    ),
    saved_types=(*engine_components.ALL, *components.ALL),
)
