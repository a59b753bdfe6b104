"""What a previewed attack adds to the panel and the boss's bar."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from crawl_py.core.records import frozen
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.board import Figure
from crawl_py.geometry.point import Point
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.paint import bar_columns
from crawl_py.ui.theme import Ink

Legend = Sequence[Sequence[tuple[Glyph, str]]]  # Rows of marks, each with its meaning.
# Behind the ghost. Without colour, a cursor's would make it look as if it stood on a mark.
GHOST: Ink = "stride"


def middling(wound: Wound) -> int:
    return (wound.least + wound.most) // 2


@frozen
class AttackPreview:
    """The attack is made from `cell`. `threats` is what each foe, by id, can do to a hero there."""

    cell: Point | None = None
    wounds: Sequence[Wound] = ()
    threats: Mapping[int, str] | None = None
    legend: Legend = ()

    def wound_of(self, figure: Figure) -> Wound | None:
        return self._wounds_by_foe.get(figure.id) if self.wounds else None

    @cached_property
    def _wounds_by_foe(self) -> dict[int, Wound]:
        return {wound.foe.id: wound for wound in self.wounds}

    def health_parts(self, figure: Figure, width: int, ink: Ink) -> list[tuple[int, Ink]]:
        """For `write_bar`: what a middling hit would leave, and what it would take."""
        wound = self.wound_of(figure)
        taken = middling(wound) if wound else 0
        if wound and wound.is_surely_fatal:
            taken = figure.hp
        full, left = (
            bar_columns(hp, figure.max_hp, width) for hp in (figure.hp, figure.hp - taken)
        )
        return [(min(left, full - 1) if taken else full, ink), (full, "loss")]


NO_PREVIEW = AttackPreview()
