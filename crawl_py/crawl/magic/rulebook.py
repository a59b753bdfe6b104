"""What magic adds to a game's rules."""

from crawl_py.crawl import commands, events
from crawl_py.crawl.magic import (
    blast_warnings,
    channelling,
    lingering,
    memorising,
    resolving,
    spellcasting,
    using_items,
)
from crawl_py.crawl.magic.delayed import carriers, charges, ice, orbs, prisms, spheres, wisps
from crawl_py.engine.events import Damaged, Died, StatusEnded
from crawl_py.engine.world import Rulebook

MAGIC = Rulebook(
    handlers={
        commands.Cast: spellcasting.cast,
        commands.Use: using_items.use,
        commands.Wait: channelling.wait,
        commands.Memorise: memorising.memorise,
        commands.Forget: memorising.forget,
        commands.Quiver: memorising.quiver,
    },
    replaces=(commands.Wait,),
    wrappers=(blast_warnings.warn_of_blasts, using_items.charge_for_half_use),
    brains={"wisp": wisps.fly, "orb": orbs.fly, "prism": prisms.tick, "sphere": spheres.orbit},
    each_turn=(
        ice.chill_from_walls,
        ice.spread_rings,
        resolving.let_charges_fall,
        lingering.apply_status_damage,
    ),
    after_deaths=(channelling.end_broken_channels,),
    reactions=(
        (events.Moved, lingering.leave_trail),
        (events.Moved, ice.end_on_move),
        (events.Moved, wisps.walk_into_wisps),
        (events.Moved, orbs.collide),
        (events.Moved, lingering.spring_trap),
        (events.Travelled, charges.lift_all),
        (Damaged, lingering.trigger_on_wound),
        (Died, lingering.burst_on_death),
        (Died, prisms.shatter),
        (StatusEnded, lingering.apply_expiry_effects),
    ),
    saved_types=(
        carriers.Charge,
        channelling.Channel,
        ice.Glacier,
        ice.Ramparts,
        orbs.Orb,
        prisms.Prism,
        spheres.Sphere,
        wisps.Wisp,
    ),
)
