"""The quicker `frozen` and `define` must make the same classes as attrs' own."""

import pickle
from functools import cached_property
from typing import ClassVar

import attrs
import cattrs
import pytest

from crawl_py.core import deferred_classes, records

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
def test_a_field_that_it_would_get_wrong_is_refused(option, monkeypatch):
    monkeypatch.setattr(deferred_classes, "_unfinished", {})  # Or later tests would finish it.

    @records.frozen
    class Odd:
        part: str = attrs.field(**option)

    with pytest.raises(TypeError, match="attrs' own"):
        Odd("a")


FIRST_USES = {
    "made": lambda kind: kind(3).side == 3,
    "fields": lambda kind: list(attrs.fields_dict(kind)) == ["side", "marks"],
    "has": attrs.has,
    "read": lambda kind: cattrs.structure({"side": "3"}, kind) == kind(3),
    "inherited": lambda kind: type("Tile", (kind,), {})(3).area == 9,
    "extended": lambda kind: attrs.make_class("Tile", {}, (kind,), frozen=True)(3).area == 9,
}


@each_decorator
@pytest.mark.parametrize("use", FIRST_USES)
def test_a_class_is_whole_however_it_is_first_used(frozen, use):
    @frozen
    class Square:
        corners: ClassVar[int] = 4
        name: ClassVar = "square"
        side: int
        marks: tuple[int, ...] = attrs.field(factory=tuple)

        @cached_property
        def area(self):
            return self.side**2

    assert FIRST_USES[use](Square)
    assert (Square.corners, Square.name, Square(2).area) == (4, "square", 4)
    assert attrs.asdict(attrs.evolve(Square(2), side=5)) == {"side": 5, "marks": ()}


@each_decorator
def test_a_method_may_call_super(frozen):
    @frozen
    class Orc:
        def cry(self):
            return "Ugh"

    @frozen
    class Warlord(Orc):
        def cry(self):
            return super().cry().upper()

    assert Warlord().cry() == "UGH"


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


def test_attrs_does_no_work_on_a_class_before_it_is_used():
    built = []

    @records.frozen
    class Late:
        @classmethod
        def __attrs_init_subclass__(cls):
            built.append(cls.__name__)

    @records.frozen
    class Later(Late):
        pass

    assert built == []
    assert Later() == Later() and built == ["Later"]


def test_altered_makes_what_evolve_does_and_leaves_the_first_alone():
    @records.frozen(slots=False)
    class Body:
        name: str
        hp: int

    hale = Body("orc", 9)
    assert records.altered(hale, hp=2) == attrs.evolve(hale, hp=2)
    assert hale == Body("orc", 9)
