"""Combinations: what an element does to the ground or the cloud that it falls on."""

from attrs import field

from crawl_py.content.magic import Fill, Inflict
from crawl_py.content.terms import Element
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.geometry.sight import SIGHT


@frozen(kw_only=True, slots=True)
class Combination:
    """It happens on each cell with one of its `terrain` or `clouds`, and `spreads` over the like.

    There the ground `becomes` another, a cloud that it names goes, it `leaves` a cloud, and it
    `inflicts` a status on a foe. `deed` is for a preview, as in `burns webs`.
    """

    id: str
    deed: str
    element: Element
    terrain: tuple[str, ...] = ()
    clouds: tuple[str, ...] = ()
    spreads: int = field(default=0, validator=within(0, SIGHT))
    becomes: str | None = None
    leaves: Fill | None = None
    inflicts: Inflict | None = None

    def __attrs_post_init__(self) -> None:
        if bool(self.terrain) == bool(self.clouds):
            raise BadKey("terrain", "a combination needs either terrain or clouds, and not both")
        if self.leaves and (self.leaves.chance < 100 or self.leaves.only_fuel):
            raise BadKey("leaves", "takes only cloud and turns, so that its preview is a fact")
        if not (self.clouds or self.becomes or self.leaves or self.inflicts):
            raise BadKey("terrain", "needs becomes, leaves or inflicts, or it can do nothing")
