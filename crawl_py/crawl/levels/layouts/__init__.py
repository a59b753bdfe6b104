"""The bare shape of a level. A layout need not be connected: tunnels are dug afterwards."""

from collections.abc import Callable, Mapping

from crawl_py.content.branches import Layout
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.layouts.buildings import canals, forges, halls, rooms, ruins
from crawl_py.crawl.levels.layouts.natural import caves, chambers, grottoes, lakes, orb, tunnels
from crawl_py.crawl.levels.layouts.works import cellblocks, geodes, naves, seams
from crawl_py.engine.grid import Grid

LAYOUTS: Mapping[Layout, Callable[[Grid, Rng], None]] = {
    "rooms": rooms,
    "halls": halls,
    "ruins": ruins,
    "caves": caves,
    "chambers": chambers,
    "lakes": lakes,
    "canals": canals,
    "forges": forges,
    "grottoes": grottoes,
    "tunnels": tunnels,
    "orb": orb,
    "geodes": geodes,
    "seams": seams,
    "cellblocks": cellblocks,
    "naves": naves,
}
