"""attrs' `frozen` and `define`, in half the time for each class.

attrs writes and compiles four methods for a class, and the game defines over 300 as it starts.
Here it writes only `__init__`: the others are made of code that all classes share. A subclass
that adds no field needs no decorator at all.

To give a class slots, attrs builds it twice. So a frozen class has them only if it asks, or its
base has them. Content and components ask: there are thousands of them, read on every turn.
"""

from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["QuickToRead", "define", "frozen", "quick_evolve"]

_SHARED_METHODS = {"__repr__", "__eq__", "__hash__"}
_USUAL_OPTIONS = {"eq", "frozen", "kw_only", "slots"}


def _define(kind: type | None = None, /, **options: Any) -> Any:
    if kind is None:
        return partial(_define, **options)
    if options.get("frozen"):
        options.setdefault("slots", hasattr(kind, "__slots__"))
    if options.keys() - _USUAL_OPTIONS or vars(kind).keys() & _SHARED_METHODS:
        return attrs.define(kind, **options)  # Few classes need these, so they go the slow way.
    return _with_shared_methods(kind, **options)


def _with_shared_methods(kind: type, *, eq: bool = True, **options: Any) -> Any:
    record: Any = attrs.define(kind, repr=False, eq=False, **options)
    if any(_is_unusual(record, field) for field in attrs.fields(record)):
        raise TypeError(f"{kind.__name__} has a field that needs attrs' own decorator")
    key = attrgetter("__class__", *(field.name for field in attrs.fields(record) if field.eq))

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    record.__repr__ = _repr
    if eq:
        record.__eq__ = equals
        record.__hash__ = (lambda self: hash(key(self))) if options.get("frozen") else None
    return record


def _is_unusual(record: type, field: Any) -> bool:
    """With no slot, a field would be hidden by a base's property of the same name."""
    has_base = record.__base__ is not object
    is_hidden = has_base and isinstance(getattr(record, field.name, None), property)
    return bool(is_hidden or field.eq_key or callable(field.repr) or field.hash is not None)


def _repr(record: Any) -> str:
    names = (field.name for field in attrs.fields(type(record)) if field.repr)
    return f"{type(record).__name__}({', '.join(f'{n}={getattr(record, n)!r}' for n in names)})"


class QuickToRead:
    """A base for a frozen record that is read very often, and cannot have slots.

    An instance's usual dictionary shares its keys with the class, and Python 3.11 takes three times
    as long to read a field from that as from a dictionary of its own.
    """

    def __attrs_pre_init__(self) -> None:
        object.__setattr__(self, "__dict__", {})


def _quick_evolve(record: Any, /, **changes: Any) -> Any:
    """attrs' `evolve` in a fifth of the time, for the records that a preview copies by the hundred.

    It copies the record's own dictionary, less any values that its properties have cached there.
    """
    kind, values = record.__class__, {**vars(record), **changes}
    if len(values) != len(names := _plain_fields(kind)):
        if unknown := changes.keys() - names:
            raise TypeError(f"{kind.__name__} has no field {min(unknown)!r}")
        values = {name: values[name] for name in names}
    changed = object.__new__(kind)
    object.__setattr__(changed, "__dict__", values)
    return changed


@cache
def _plain_fields(kind: Any) -> tuple[str, ...]:
    """Their names, for a class whose `__init__` does nothing but store them."""
    fields = attrs.fields(kind)
    is_checked = any(field.validator or field.converter or not field.init for field in fields)
    if is_checked or hasattr(kind, "__attrs_post_init__"):
        raise TypeError(f"{kind.__name__} checks or derives its fields, so it needs `evolve`")
    return tuple(field.name for field in fields)


if TYPE_CHECKING:
    from attrs import define, frozen  # mypy's plugin knows attrs' decorators by name.
    from attrs import evolve as quick_evolve
else:
    define, frozen = _define, partial(_define, frozen=True)
    quick_evolve = _quick_evolve
