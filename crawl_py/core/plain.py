"""Typed values as plain JSON data, and back."""

import hashlib
import json
from functools import cache
from typing import Any, TypeVar

from cattrs import Converter
from cattrs.preconf.json import make_converter

from crawl_py.core.dice import Formula

T = TypeVar("T")


@cache
def _converter() -> Converter:
    # Defaults are written out, so that a later release may change them without changing a save.
    converter = make_converter(forbid_extra_keys=True)
    converter.register_unstructure_hook(Formula, lambda formula: formula.text)
    converter.register_structure_hook(Formula, lambda text, _: Formula.parse(text))
    return converter


def plain(value: object) -> Any:
    return _converter().unstructure(value)


def typed(data: Any, kind: type[T]) -> T:
    return _converter().structure(data, kind)


def to_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def digest(data: Any) -> str:
    """A fingerprint of plain data, for checking a replay."""
    return digest_of_json(to_json(data))


def digest_of_json(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
