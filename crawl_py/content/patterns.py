"""The Hellspider's patterns: her marked attacks, each drawn as a picture."""

from attrs import field

from crawl_py.content.hellspider import LAST_ROW
from crawl_py.content.pictures import STRONG
from crawl_py.content.shapes import Pattern
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.geometry.sight import SIGHT


@frozen(kw_only=True, slots=True)
class MarkedPattern:
    """Its id is a verb, as in `about to pounce`. Its description says how to meet it.

    She marks each of its `beats` as she strikes the one before. An `X` is where she lands.
    """

    id: str
    name: str
    description: str
    windup: str
    beats: tuple[Pattern, ...]
    fight: int = field(validator=within(1, LAST_ROW + 1))  # The first, of five, that has it.
    nearest: int = field(default=1, validator=within(1, SIGHT))  # From her foe, when she marks it.
    exposes: int = field(default=3, validator=within(0, 10))  # The turns that a miss costs her.
    sweeps: bool = False  # Each beat is turned an eighth further round, all the same way.
    vanishes: bool = False  # She is out of the world until the last beat falls.
    breath: Formula | None = None  # This damage and her breath's clouds, in place of her blows.
    leaves: str | None = None  # The terrain that its empty cells become.
    lasts: int = field(default=12, validator=within(1, 1000))
    second_phase: bool = False  # It comes once, when she is down to half her HP.

    def __attrs_post_init__(self) -> None:
        if not self.beats:
            raise BadKey("beats", "needs at least one picture")
        if self.sweeps and not all(beat.turns_to_face and beat.diagonal for beat in self.beats):
            raise BadKey("sweeps", 'needs aim = "direction" and a diagonal in every beat')
        for picture in (picture for beat in self.beats for picture in beat.pictures.values()):
            if list(picture.values()).count(STRONG) > 1:
                raise BadKey("beats", "has a picture with a second X, but she lands on one cell")
