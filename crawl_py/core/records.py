"""attrs' `frozen` and `define`, in half the time for each class.

attrs writes and compiles four methods for a class, and the game defines over 300 as it starts.
Here it writes only `__init__`: the others are made of code that all classes share.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["define", "frozen"]

_SHARED_METHODS = {"__repr__", "__eq__", "__hash__"}
_USUAL_OPTIONS = {"eq", "frozen", "kw_only", "slots"}


def _define(kind: type | None = None, /, **options: Any) -> Any:
    if kind is None:
        return partial(_define, **options)
    if options.keys() - _USUAL_OPTIONS or vars(kind).keys() & _SHARED_METHODS:
        return attrs.define(kind, **options)  # Few classes need these, so they go the slow way.
    return _with_shared_methods(kind, **options)


def _with_shared_methods(kind: type, *, eq: bool = True, **options: Any) -> Any:
    record: Any = attrs.define(kind, repr=False, eq=False, **options)
    if any(f.eq_key or callable(f.repr) or f.hash is not None for f in attrs.fields(record)):
        raise TypeError(f"{kind.__name__} has a field that needs attrs' own decorator")
    key = attrgetter("__class__", *(field.name for field in attrs.fields(record) if field.eq))

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    record.__repr__ = _repr
    if eq:
        record.__eq__ = equals
        record.__hash__ = (lambda self: hash(key(self))) if options.get("frozen") else None
    return record


def _repr(record: Any) -> str:
    names = (field.name for field in attrs.fields(type(record)) if field.repr)
    return f"{type(record).__name__}({', '.join(f'{n}={getattr(record, n)!r}' for n in names)})"


if TYPE_CHECKING:
    from attrs import define, frozen  # mypy's plugin knows attrs' decorators by name.
else:
    define, frozen = _define, partial(_define, frozen=True)
