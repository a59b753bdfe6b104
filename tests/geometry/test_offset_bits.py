"""Cells as bits must agree with plain sets of cells."""

import numpy as np
import pytest

from crawl_py.content.shapes import Burst, Planted, Smite
from crawl_py.core.dice import Formula
from crawl_py.core.rng import Rng
from crawl_py.core.schema import BadKey
from crawl_py.geometry import offset_bits as bits
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.shapes import disc
from crawl_py.geometry.sight import SIGHT, cells_of

ZERO = Point(0, 0)


def test_a_mask_gives_its_near_cells_even_at_the_edge_of_the_map():
    rng = Rng(1)
    mask = np.array([[rng.chance(30) for _ in range(30)] for _ in range(25)])
    for origin in (ZERO, Point(15, 12), Point(29, 3), Point(4, 24)):
        near = disc(origin, bits.FARTHEST).intersection(cells_of(mask))
        assert bits.bits_of_mask(mask, origin) == bits.bits_of(near, origin)
        assert sorted(bits.cells_in(bits.bits_of(near, origin), origin)) == sorted(near)


def test_the_widest_blast_fits_at_the_edge_of_sight():
    widest = bits.FARTHEST - SIGHT
    for centre, cells in bits.disc_bits(widest, SIGHT, SQUARE).items():
        assert set(bits.cells_in(cells, ZERO)) == disc(centre, widest)
    for shape in (Burst, Planted, Smite):
        with pytest.raises(BadKey):
            shape(Formula.parse(SIGHT), radius=widest + 1)
