"""How a hit was dealt: by what means, in what shape, from how far, and with what step."""

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Magic
from crawl_py.content.shapes import Homing, Pattern, Planted, Shape, Wisps
from crawl_py.core.words import tag_of
from crawl_py.engine.components import Blame
from crawl_py.engine.events import HitStyle, Means, StrideWay
from crawl_py.geometry.point import SQUARE, Point

_BY_HAND = ("melee", "shot")


def means_of(magic: Magic) -> Means:
    """Nothing, for magic that lingers on the ground or falls later: it comes from no direction."""
    shape = magic.shape
    if isinstance(shape, Wisps | Homing | Planted):
        return "conjuration"
    return "spell" if magic.hostile and not (shape.delayed or magic.charge) else ""


def is_on_a_line(offset: Point) -> bool:
    """Whether it is along a row, a column or a diagonal."""
    return 0 in offset or abs(offset.x) == abs(offset.y)


def stride_way(origin: Point, step: Point, target: Point) -> StrideWay:
    """The way of a step, as one who faces the target would name it. A tie goes to the side."""
    ahead = target.minus(origin)
    forward, right = ahead.x * step.x + ahead.y * step.y, ahead.x * step.y - ahead.y * step.x
    if abs(right) >= abs(forward):
        return "right" if right > 0 else "left"
    return "toward" if forward > 0 else "away"


def style_of(content: Content, blame: Blame, origin: Point, cell: Point, target: Point) -> HitStyle:
    """For an attacker who began the action on `origin`, and strikes from `cell`."""
    means, shape = _means_and_shape(content, blame)
    if not means:
        return HitStyle()
    way = stride_way(origin, cell.minus(origin), target) if cell != origin else ""
    return HitStyle(means, shape, SQUARE.distance(cell, target), way)


def _means_and_shape(content: Content, blame: Blame) -> tuple[Means, str]:
    if blame.cause in _BY_HAND:
        return "weapon", blame.cause
    item = content.items.get(blame.cause)
    if not (magic := content.spells.get(blame.cause) or (item and item.use)):
        return "", ""
    shape = next((stage.shape for stage in magic.stages if stage.damage), magic.shape)
    means = "conjuration" if blame.via else means_of(magic)
    if item and means == "spell" and item.category in ("wand", "missile"):
        means = "wand" if item.category == "wand" else "weapon"
    return means, _shape_name(shape)


def _shape_name(shape: Shape) -> str:
    """Its kind; or `lines`, for a picture that keeps to its caster's rows, columns or diagonals."""
    if isinstance(shape, Pattern) and shape.aim != "cell":
        picture = next(iter(shape.pictures.values()))
        if shape.extent > 2 and all(map(is_on_a_line, picture)):
            return "lines"
    return tag_of(type(shape))
