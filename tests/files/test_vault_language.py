from collections import Counter

import pytest

from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.core.rng import Rng
from crawl_py.levels.library import load_vaults
from crawl_py.modes.crawl.setup import Setup, route_of
from crawl_py.vaults.parser import parse_des
from crawl_py.vaults.rolling import Tile, roll

FIXED = "NAME: test\nTAGS: no_rotate no_hmirror no_vmirror\n"


def tiles(header, row, seed=0):
    (vault,) = parse_des("test.des", f"{FIXED}{header}\nMAP\n{row}\nENDMAP")
    return list(roll(vault, Rng(seed)).values())


def rolled(header, row):
    """Every different way that the row comes out."""
    return {"".join(tile.feature for tile in tiles(header, row, seed)) for seed in range(80)}


@pytest.mark.parametrize(
    ("header", "row", "results"),
    [
        ("SUBST: a = xc", "aa", {"xx", "xc", "cx", "cc"}),
        ("SUBST: ab : xc", "ab", {"xx", "cc"}),
        ("SUBST: a = b, b = c", "ab", {"cc"}),
        ("SUBST: b = c\nSUBST: a = b", "ab", {"bc"}),
        ("SUBST: = : + x", "=", {"+", "x"}),
        ("NSUBST: a = 1:x / *:.", "aaa", {"x..", ".x.", "..x"}),
        ("SHUFFLE: ab/cx", "abx", {"abx", "cxb"}),
        ("SUBST: a = \\\n    x", "a", {"x"}),
    ],
)
def test_operations_act_in_the_order_written(header, row, results):
    assert rolled(header, row) == results


def test_weights():
    counts = Counter(tile.feature for tile in tiles("SUBST: a = x:30 c", "a" * 2000))
    assert counts["x"] / 2000 == pytest.approx(0.75, abs=0.03)


def test_slots_run_on_across_lines_and_k_lines_stack():
    header = "MONS: rat\nMONS: nothing, orc\nKMONS: x = bat\nKITEM: x = robe, dagger"
    assert tiles(header, "123x") == [
        Tile(monster="rat"),
        Tile(),
        Tile(monster="orc"),
        Tile(monster="bat", items=("robe", "dagger")),
    ]


@pytest.mark.parametrize(
    ("depth", "titles"),
    [
        ("D:7-", "Dungeon:7 Dungeon:8"),
        ("Lair, !Lair:2", "Lair:1 Lair:3"),
        ("Nest:$, 9", "Lair:1 Nest:5"),
    ],
)
def test_depth_ranges(depth, titles):
    content = load_content()
    route = route_of(content, Setup())
    (vault,) = parse_des("test.des", f"default-depth: {depth}\nNAME: test")
    allowed = [place for place in route.places if route.within(content, place, vault.depths)]
    assert " ".join(place.title(content) for place in allowed) == titles


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("NAME: a\nSUBTS: a = b", ":2: unknown directive 'SUBTS'; did you mean 'SUBST'?"),
        ("NAME: a\n\nMAP\nxx", ":3: this MAP has no ENDMAP"),
        ("TAGS: x", ":1: TAGS must come after a NAME: line"),
        ("NAME: a\nDEPTH: D:x", ":2: cannot read 'D:x'"),
        ("NAME: a\nMONS: gobiln", ":2: unknown monster 'gobiln'; did you mean 'goblin'?"),
        ("NAME: larder", ":1: larder is already the name"),
    ],
)
def test_faults_are_located(tmp_path, text, complaint):
    (path := tmp_path / "bad.des").write_text(text)
    with pytest.raises(FileError) as error:
        load_vaults(load_content(), path)
    assert str(error.value).startswith(f"{path}{complaint}")
