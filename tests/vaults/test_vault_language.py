from collections import Counter

import pytest

from crawl_py.vaults.parser import parse_des
from crawl_py.vaults.tiles import Tile
from tests.vaults.bench import CONTENT, ROUTE, UPRIGHT, des, drawn, library, rolls


def tiles(header, row):
    (rolled,) = rolls(des(f"{UPRIGHT} transparent\n{header}", row), seeds=1)
    return [rolled.tiles[cell] for cell in sorted(rolled.tiles)]


def outcomes(header, picture, *others):
    """Every different way that the picture comes out."""
    return set(map(drawn, rolls(des(header, picture) + "".join(others))))


@pytest.mark.parametrize(
    ("header", "row", "results"),
    [
        ("SUBST: a = xc", "aa", {"xx", "xc", "cx", "cc"}),
        ("SUBST: ab : xc", "ab", {"xx", "cc"}),
        ("SUBST: a = b, b = c", "ab", {"cc"}),
        ("SUBST: b = c\nSUBST: a = b", "ab", {"bc"}),
        ("SUBST: = : + x", "=", {"+", "x"}),
        ("SUBST: # = w:5", "#", {"w"}),
        ("SUBST: a = \\\n    x", "a", {"x"}),
        ("NSUBST: a = 1:x / *:.", "aaa", {"x..", ".x.", "..x"}),
        ("NSUBST: a = x / c", "aaa", {"xcc", "cxc", "ccx"}),
        ("NSUBST: ab = 2:xc", "ab", {"xx", "cc"}),
        ("NSUBST: ab : 2=xc", "ab", {"xx", "xc", "cx", "cc"}),
        ("NSUBST: a = 5:x / *:c", "aa", {"xx"}),
        ("NSUBST: a = 1:x", "aa", {"xa", "ax"}),
        ("SHUFFLE: ab/cx", "abx", {"abx", "cxb"}),
        ("SHUFFLE: a b, cx", "ac", {"ac", "bc", "ax", "bx"}),
        ("CLEAR: a\nSUBST: b = a", "xab", {"x a"}),
        ("KFEAT: ab : x / c", "ab", {"xx", "cc"}),
        ("KFEAT: a = x\nKFEAT: a = c\nSUBST: b = a", "ab", {"cc"}),
        ("KFEAT: a = w:0 x / c", "a", {"c"}),
        ("FTILE: . = floor_grass / none:5\nTILE: x = wall_brick", "x.", {"x."}),
    ],
)
def test_operations_act_in_the_order_written(header, row, results):
    assert outcomes(f"{UPRIGHT}\n{header}", row) == results


@pytest.mark.parametrize(
    "header", ["SUBST: a = x:30 c", "SUBST: a = xxcx", "KFEAT: a = x weight:3 / w:1 c"]
)
def test_weights(header):
    counts = Counter(tile.feature for tile in tiles(header, "a" * 2000))
    assert counts["x"] / 2000 == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("header", "results"),
    [
        ("", "xc/vb cx/bv vb/xc bv/cx xv/cb vx/bc cb/xv bc/vx"),
        ("TAGS: no_rotate", "xc/vb cx/bv vb/xc bv/cx"),
        ("TAGS: no_rotate no_hmirror", "xc/vb vb/xc"),
        ("TAGS: no_vmirror no_hmirror", "xc/vb vx/bc cb/xv"),
        ("ORIENT: north", "xc/vb cx/bv"),
        ("ORIENT: northwest", "xc/vb xv/cb"),
    ],
)
def test_mirroring_and_rotation(header, results):
    assert outcomes(header, "xc\nvb") == set(results.split())


def test_a_map_too_long_to_stand_on_end_is_not_rotated():
    assert {rolled.size for rolled in rolls(des("", "x" * 75))} == {(75, 1)}


def test_slots_run_on_across_lines_and_k_lines_stack():
    header = "MONS: rat\nMONS: nothing, orc\nKMONS: x = bat, rat\nKITEM: x = robe, dagger"
    assert tiles(f"{header}\nKITEM: 3 = mace\nKFEAT: y = 1", "1234dxy") == [
        Tile(monsters=("rat",)),
        Tile(),
        Tile(items=("mace",)),
        Tile(monsters=("0",)),
        Tile(),
        Tile(monsters=("bat", "rat"), items=("robe", "dagger")),
        Tile(monsters=("rat",)),
    ]


def test_colours_stick_to_cells_and_masks_go_by_final_glyphs():
    header = "KMASK: a = no_item_gen\nCOLOUR: a = red / blue:0, c = none\nSUBST: a = x, b = a"
    assert tiles(header, "abc") == [
        Tile("x", colour="red"),
        Tile("a", flags=frozenset({"no_item_gen"})),
        Tile("c"),
    ]


def test_a_subvault_covers_only_its_glyphs_and_is_then_frozen():
    inner = des(f"{UPRIGHT} inner", "c c\nccc", name="inner")
    header = f"{UPRIGHT}\nSUBVAULT: X : inner\nSUBST: c = v, X = b"
    assert outcomes(header, "XXXc\nXX.c", inner) == {"cbcv/cc.v"}


def test_subvaults_nest_are_turned_to_fit_and_keep_their_own_meanings():
    others = (
        des("TAGS: pair\nSUBVAULT: Y : one", "YY", name="pair"),
        des("TAGS: pair", "xxx", name="too_long"),
        des("TAGS: one\nKFEAT: a = c", "aa", name="one"),
    )
    assert outcomes(f"{UPRIGHT}\nSUBVAULT: X : pair\nKFEAT: a = v", "X\nX", *others) == {"c/c"}


@pytest.mark.parametrize(
    ("depth", "titles"),
    [
        ("D:7-", "Dungeon:7 Dungeon:8"),
        ("!Lair:2, Lair", "Lair:1 Lair:3"),
        ("Spider:$, 9", "Lair:1 Nest:5"),
        ("*, !D, !Lair:*, !Nest:2-$", "Nest:1"),
        ("Zot:1-3", ""),
    ],
)
def test_depth_ranges(depth, titles):
    vault = library(f"default-depth: {depth}\nNAME: test\nDEPTH:").vaults["test"]
    places = [place for place in ROUTE.places if place.branch in ("dungeon", "lair", "nest")]
    allowed = [place for place in places if ROUTE.within(CONTENT, place, vault.depths)]
    assert " ".join(place.title(CONTENT) for place in allowed) == titles


def test_an_empty_default_depth_resets_it():
    vaults = library("default-depth: D\nNAME: a\ndefault-depth:\nNAME: b").vaults
    assert vaults["a"].depths and not vaults["b"].depths


def test_bracketed_odds_are_tried_in_order_and_the_bare_value_last():
    vault = library("NAME: a\nCHANCE: 500, 0.5% (D:2, D:3), 20% (D:3-4)").vaults["a"]
    odds = [ROUTE.odds_at(CONTENT, place, vault.chances) for place in ROUTE.places[:4]]
    assert odds == [500, 50, 50, 2000]


def test_nothing_is_syntax_inside_a_map():
    rows = ("#..", ": x", "{{.}}", "\u00a0x\\", "  x")
    vault = library("NAME: a\n  MAP\n{}\nENDMAP".format("\n".join(rows))).vaults["a"]
    assert (vault.rows, vault.size, vault.flaw) == (rows, (5, 5), None)


@pytest.mark.parametrize(
    "lua",
    [
        ": if you.depth() > 2 then",
        "{{ x = 1 }}",
        "validate {{\nNAME: not_one }} x\n# }}",
        "MARKER: O = lua:one(1, \\\n 2)",
        "MAP\nx\nENDMAP\nepilogue{{\n}}",
    ],
)
def test_lua_makes_its_vault_unplayable_and_no_other(lua):
    game_paths = library(
        f"{{{{ prelude() }}}}\n{des('', name='a')}NAME: b\n{lua}\n{des('', name='c')}"
    )
    assert list(game_paths.vaults) == ["a", "b", "c"]
    assert list(game_paths.reasons) == ["b"] and "Lua" in game_paths.reasons["b"].text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("NAME: a\nSUBTS: a = b", "2: unknown directive 'SUBTS'; did you mean 'SUBST'?"),
        ("NAME: a\nmons: rat", "2: unknown directive 'mons'; did you mean 'MONS'?"),
        ("NAME: a\n\nMAP\nxx", "3: this MAP has no ENDMAP"),
        ("NAME: a\nMAP\nx\nNAME: b\nMAP\nx\nENDMAP", "2: this MAP has no ENDMAP before"),
        ("NAME: a\nMAP\nx\n\nx\nENDMAP", "4: a map cannot have an empty row"),
        ("TAGS: x", "1: TAGS must come after a NAME: line"),
        ("NAME: a b", "1: a vault's name is one word"),
        ("NAME: a\nDEPTH: D:1, \\\n  Lair, \\\n  D:x", "4: cannot read 'D:x'"),
        ("NAME: a\nDEPTH: D:7-2", "2: the depths 'D:7-2' run backwards"),
        ("NAME: a\nORIENT: nroth", "2: unknown ORIENT 'nroth'; did you mean 'north'?"),
        ("NAME: a\nCHANCE: 101%", "2: a chance is at most 100%"),
        ("NAME: a\nWEIGHT: 5 (D", "2: expected a number, then any depths in brackets"),
        ("NAME: a\nSHUFFLE: ab/c", "2: the blocks of 'ab/c' must be of one length"),
        ("NAME: a\nSUBVAULT: X = tag", "2: SUBVAULT takes a colon"),
        ("NAME: a\n{{\nx", "2: this {{ has no line ending in }}"),
    ],
)
def test_faults_are_located(text, complaint):
    (error,) = parse_des("bad.des", text).errors
    assert str(error).startswith(f"bad.des:{complaint}")


def test_a_fault_spoils_only_its_own_vault():
    parsed = parse_des("bad.des", "NAME: a\nWEIGHT: x\nNAME: b\nNAME: c\nSUBST: x")
    assert [error.line for error in parsed.errors] == [2, 5]
    assert [vault.name for vault in parsed.vaults if not vault.flaw] == ["b"]
