import pytest

from crawl_py.fuzzing import annulus, check_shape, distance, ray, reach, star


def through_walls(arena):
    return [cell for cell in arena.glyphs if distance(arena.caster, cell) == 2]


def to_the_east(arena):
    return [(x, y) for x, y in annulus(arena, 1, 2) if x > arena.caster[0]]


def on_every_creature(arena):
    return reach(arena) & arena.creatures.keys()


def on_a_neighbour(arena):
    return [min(annulus(arena, 1, 1))]


@pytest.mark.parametrize(
    ("shape", "settings", "rule"),
    [
        (through_walls, {}, "walls"),
        (reach, {"range": 3}, "range"),
        (to_the_east, {}, "symmetry"),
        (on_every_creature, {}, "leak"),
        (on_a_neighbour, {"symmetric": False}, "crash"),
        (lambda arena: star(arena, 2), {"like": lambda arena: annulus(arena, 1, 2)}, "oracle"),
    ],
)
def test_a_fault_is_named_and_drawn_small(shape, settings, rule):
    with pytest.raises(AssertionError, match=f"{shape.__name__} breaks '{rule}'") as caught:
        check_shape(shape, **settings)
    assert "@" in str(caught.value) and len(str(caught.value).splitlines()) < 18


def test_sound_shapes_pass():
    check_shape(to_the_east, range=2, symmetric=False, cases=20)
    check_shape(lambda arena, aim: ray(arena, aim, 5), aimed=True, range=5, cases=20)
