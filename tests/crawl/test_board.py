from functools import cached_property

import attrs

from crawl_py.crawl.board import Figure
from crawl_py.geometry.point import Point
from tests.stage import staged


def test_a_moved_figure_is_what_evolve_makes_and_the_first_stays():
    foe = staged("@.a").view.foes[0]
    assert vars(foe.moved_to(Point(1, 0))) == vars(attrs.evolve(foe, at=Point(1, 0)))
    assert foe.at == Point(2, 0)


def test_a_figure_has_nothing_that_moving_it_would_skip_or_leave_stale():
    assert not any(field.validator or field.converter for field in attrs.fields(Figure))
    assert not any(isinstance(member, cached_property) for member in vars(Figure).values())
    assert not hasattr(Figure, "__attrs_post_init__")
