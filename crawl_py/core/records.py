"""attrs' `frozen` and `define`, at less cost to the start.

attrs writes and compiles four methods for a class. Here it writes only `__init__`, since the others
are made of code that all classes share, and not until the class is used.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from crawl_py.core.deferred_classes import deferred_class

__all__ = ["altered", "define", "frozen"]

R = TypeVar("R")

_ADDED = ("__attrs_attrs__", "__match_args__", "__init__", "__repr__", "__setattr__", "__delattr__")
_COMPARING, _ORDERING = ("__eq__", "__hash__"), ("__lt__", "__le__", "__gt__", "__ge__")
_USUAL_OPTIONS = {"eq": True, "frozen": False, "kw_only": False, "order": False, "slots": True}


def _define(kind: type | None = None, /, **options: Any) -> Any:
    if kind is None:
        return partial(_define, **options)
    if options.keys() - _USUAL_OPTIONS.keys() or vars(kind).keys() & {*_ADDED, *_COMPARING}:
        return attrs.define(kind, **options)  # Few classes need these, so they go the slow way.
    options = _USUAL_OPTIONS | options
    build = attrs.define if options["order"] else _with_shared_methods
    added = _ADDED + _COMPARING * options["eq"] + _ORDERING * options["order"]
    return deferred_class(kind, partial(build, kind, **options), added, slots=options["slots"])


def _with_shared_methods(kind: type, *, eq: bool, **options: Any) -> Any:
    record: Any = attrs.define(kind, repr=False, eq=False, **options)
    if any(f.eq_key or callable(f.repr) or f.hash is not None for f in attrs.fields(record)):
        raise TypeError(f"{kind.__name__} has a field that needs attrs' own decorator")
    key = attrgetter("__class__", *(field.name for field in attrs.fields(record) if field.eq))

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    record.__repr__ = _repr
    if eq:
        record.__eq__ = equals
        record.__hash__ = (lambda self: hash(key(self))) if options["frozen"] else None
    return record


def _repr(record: Any) -> str:
    names = (field.name for field in attrs.fields(type(record)) if field.repr)
    return f"{type(record).__name__}({', '.join(f'{n}={getattr(record, n)!r}' for n in names)})"


def altered(record: R, **changes: object) -> R:
    """`attrs.evolve` in a sixth of the time, for large records that previews make by the hundred.

    The class must have no slots, validators or cached properties.
    """
    twin = object.__new__(type(record))
    object.__setattr__(twin, "__dict__", vars(record) | changes)
    return twin


if TYPE_CHECKING:
    from attrs import define, frozen  # mypy's plugin knows attrs' decorators by name.
else:
    define, frozen = _define, partial(_define, frozen=True)
