"""The quicker `frozen` and `define` must make the same classes as attrs' own."""

import pickle
from functools import cached_property

import attrs
import pytest

from crawl_py.core import records
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.outcome import Plan

each_decorator = pytest.mark.parametrize("frozen", [attrs.frozen, records.frozen])


@records.frozen
class Pair:
    left: int
    right: tuple[int, ...] = ()


@each_decorator
def test_records_are_equal_by_class_and_fields(frozen):
    @frozen
    class Mark:
        pass

    @frozen(kw_only=True)
    class Hit(Mark):
        amount: int
        note: list[str] = attrs.field(factory=list, eq=False, repr=False)

    @frozen
    class Graze(Hit):
        pass

    alike = [Hit(amount=1), Hit(amount=1, note=["hard"])]
    unlike = [Hit(amount=2), Graze(amount=1), Mark(), 1]
    assert alike[0] == alike[1] and Mark() == Mark()
    assert all(alike[0] != other for other in unlike)
    assert len({*alike, *unlike}) == 1 + len(unlike)
    assert [repr(each) for each in unlike[1:3]] == ["Graze(amount=1)", "Mark()"]
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        alike[0].amount = 2


@each_decorator
def test_options_and_a_class_s_own_methods_hold(frozen):
    @frozen(eq=False)
    class Unique:
        name: str

    @frozen(order=True)
    class Depth:
        floor: int

    @frozen
    class Secret:
        word: str

        def __repr__(self):
            return "..."

    assert Unique("a") != Unique("a") and repr(Unique("a")) == "Unique(name='a')"
    assert Depth(1) < Depth(2) == Depth(2)
    assert repr(Secret("a")) == "..." and Secret("a") == Secret("a")


def test_a_record_can_be_pickled_evolved_and_matched():
    match attrs.evolve(pickle.loads(pickle.dumps(Pair(1))), right=(2,)):
        case Pair(left, right):
            assert (left, right) == (1, (2,))


@pytest.mark.parametrize("option", [{"eq": str.lower}, {"repr": hex}, {"hash": False}])
def test_a_field_that_it_would_get_wrong_is_refused(option):
    with pytest.raises(TypeError, match="attrs' own"):

        @records.frozen
        class Odd:
            part: str = attrs.field(**option)


@pytest.mark.parametrize("define", [attrs.define, records.define])
def test_a_mutable_class_has_slots_and_converters_and_no_hash(define):
    @define
    class Purse:
        gold: int = attrs.field(converter=int)

    purse = Purse("1")
    purse.gold = "2"
    assert purse == Purse(2) and repr(purse) == "Purse(gold=2)"
    with pytest.raises(TypeError, match="unhashable"):
        hash(purse)
    with pytest.raises(AttributeError):
        purse.glod = 3


class Bare(Pair):
    pass


@records.frozen(slots=True)
class Compact:
    first: int


@records.frozen
class Longer(Compact):
    second: int


def test_a_subclass_that_adds_no_field_needs_no_decorator():
    assert Bare(1) == attrs.evolve(Bare(2), left=1) != Pair(1)
    assert len({Bare(1), Bare(1), Pair(1)}) == 2 and repr(Bare(1)) == "Bare(left=1, right=())"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Bare(1).left = 2


def test_a_subclass_has_slots_if_its_base_has_and_so_is_pickled_whole():
    assert not hasattr(Longer(1, 2), "__dict__")
    assert pickle.loads(pickle.dumps(Longer(1, 2))) == Longer(1, 2)


def test_a_field_that_a_property_would_hide_is_refused():
    class Sized:
        size = property(lambda self: 0)

    with pytest.raises(TypeError, match="attrs' own"):

        @records.frozen
        class Box(Sized):
            size: int


@records.frozen
class Sum:
    first: int
    second: int = 2

    @cached_property
    def total(self):
        return self.first + self.second


@pytest.mark.parametrize("kind", [Sum, Figure, Board, Plan])
def test_quick_evolve_makes_what_evolve_does_whatever_fields_there_are(kind):
    names = [field.name for field in attrs.fields(kind)]
    record = kind(**{name: object() for name in names})
    before = dict(vars(record))
    for name in names:
        changed = records.quick_evolve(record, **{name: 1})
        assert vars(changed) == vars(attrs.evolve(record, **{name: 1}))
    assert vars(record) == before


def test_quick_evolve_leaves_no_stale_property():
    two = Sum(1)
    assert (two.total, records.quick_evolve(two, first=5).total) == (3, 7)


def test_quick_evolve_refuses_what_it_would_get_wrong():
    @records.frozen
    class Checked:
        size: int = attrs.field(validator=attrs.validators.gt(0))

    with pytest.raises(TypeError, match="has no field 'third'"):
        records.quick_evolve(Sum(1), third=3)
    with pytest.raises(TypeError, match="needs `evolve`"):
        records.quick_evolve(Checked(1), size=0)
