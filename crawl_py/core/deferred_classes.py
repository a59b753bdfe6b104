"""Leaving attrs' work on a class until the class is first used.

The game defines some 400 classes as it starts, and uses a quarter of them before its first frame.
Slots cannot be added to a class later, so those are made at once. The fields and methods that
attrs would add are copied in when one of them is first looked up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, get_origin

import attrs

_unfinished: dict[type, Callable[[], type]] = {}


def deferred_class(
    written: type, build: Callable[[], type], added: Iterable[str], *, slots: bool
) -> type:
    """A class that acts as `build()` would, which is `written` with the `added` members."""
    if any(map(_calls_super, vars(written).values())):
        return build()
    hints = written.__annotations__
    fields = [name for name, hint in hints.items() if ClassVar not in (hint, get_origin(hint))]
    left_out = {*fields, "__dict__", "__weakref__"}
    body = {name: member for name, member in vars(written).items() if name not in left_out}
    body |= {name: _Placeholder() for name in added}
    body |= {"__qualname__": written.__qualname__, "__replace__": attrs.evolve}
    body |= {"__getstate__": _get_state, "__setstate__": _set_state}
    if slots:
        body["__slots__"] = (*fields, "__dict__") if _lacks_dict(written) else tuple(fields)
    kind = type(written.__name__, written.__bases__, body)
    _unfinished[kind] = build
    if tell_base := getattr(super(kind, kind), "__attrs_init_subclass__", None):
        tell_base()  # As attrs would. It will do so again, for the class that `build` makes.
    return kind


def finish_classes() -> None:
    """For the server, whose games would otherwise each finish and hold their own."""
    for kind in list(_unfinished):
        _finish(kind)


def _finish(kind: type) -> None:
    if build := _unfinished.get(kind):
        built = build()
        for name, member in list(vars(kind).items()):
            if isinstance(member, _Placeholder):
                setattr(kind, name, getattr(built, name))
        _unfinished.pop(kind, None)


class _Placeholder:
    """Looking it up finishes its class, and gives what has then taken its place."""

    __slots__ = ("_kind", "_name")

    def __set_name__(self, kind: type, name: str) -> None:
        self._kind, self._name = kind, name

    def __get__(self, instance: object, owner: type) -> Any:
        _finish(self._kind)
        member = vars(self._kind)[self._name]
        return member.__get__(instance, owner) if callable(member) else member


def _calls_super(member: object) -> bool:
    """Such a method is tied to the class that it was written in, and only attrs can untie it."""
    code = getattr(getattr(member, "fget", member), "__code__", None)
    return code is not None and "__class__" in code.co_freevars


def _lacks_dict(written: type) -> bool:
    """Whether it has cached properties, which are kept in a `__dict__`, and inherits none."""
    caches = any(isinstance(member, cached_property) for member in vars(written).values())
    return caches and not any(base.__dictoffset__ for base in written.__bases__)


@cache
def _field_names(kind: type) -> Sequence[str]:
    return tuple(attrs.fields_dict(kind))


def _get_state(record: object) -> tuple[Sequence[str], Sequence[object]]:
    kind: type = type(record)
    names = _field_names(kind)
    return names, [getattr(record, name) for name in names]


def _set_state(record: object, state: tuple[Sequence[str], Sequence[object]]) -> None:
    """The state has the fields' names, so that unpickling the table cache finishes no class."""
    set_field = object.__setattr__.__get__(record)
    for name, value in zip(*state, strict=True):
        set_field(name, value)
