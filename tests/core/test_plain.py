"""Saves are read by cattrs, so they must be written just as cattrs would write them."""

import sys
from fractions import Fraction
from typing import get_origin

import pytest
from cattrs.gen import make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter

from crawl_py.content.magic import Inflict
from crawl_py.core.dice import Formula
from crawl_py.core.plain import Table, plain, to_json
from crawl_py.engine.log import Message
from crawl_py.engine.saving import SavedLevel, SavedMemory, SavedWorld
from crawl_py.geometry.point import Point
from tests.robustness.kits import KITS

UNSTORED = {
    Inflict: ["shape"],
    Message: ["wordings", "is_counted"],
    SavedMemory: ["arrays"],
    SavedLevel: ["codes"],
    SavedWorld: ["setting"],
}


@pytest.mark.parametrize("mode", KITS)
def test_every_value_that_a_game_saves_is_written_as_cattrs_writes_it(home, monkeypatch, mode):
    converter, kinds = make_converter(), set()
    converter.register_unstructure_hook(Formula, lambda formula: formula.text)
    converter.register_unstructure_hook(Fraction, str)
    converter.register_unstructure_hook_func(
        lambda hint: (get_origin(hint) or hint) is Table,
        lambda table: {
            f"{key.x},{key.y}" if isinstance(key, Point) else key: converter.unstructure(value)
            for key, value in sorted(table.items(), key=lambda pair: pair[0])
        },
    )
    for kind, unstored in UNSTORED.items():
        omitted = dict.fromkeys(unstored, override(omit=True))
        without = make_dict_unstructure_fn(kind, converter, **omitted)
        converter.register_unstructure_hook(kind, without)

    def checked(value):
        kinds.add(type(value))
        assert to_json(plain(value)) == to_json(converter.unstructure(value))
        return plain(value)

    slot = KITS[mode].begin(home, "Ann", 3)
    for name, module in list(sys.modules.items()):
        is_a_user = name.startswith("crawl_py.") and name != plain.__module__
        if is_a_user and vars(module).get("plain") is plain:
            monkeypatch.setattr(module, "plain", checked)
    for _ in range(5):
        KITS[mode].play(slot, 20)
        slot.checkpoint()
    slot.release()
    assert len(kinds) >= 5
