"""Which vaults a game has, and where."""

from collections import Counter

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.levels import library
from crawl_py.crawl.levels.choosing_vaults import vaults_for
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.engine.features import Place
from tests.vaults.bench import ROUTE, des


@pytest.fixture
def deal(tmp_path, monkeypatch):
    """The names on some levels in each of many games, with only the given vaults in play."""
    monkeypatch.setattr(library, "built_in_files", list)

    def games(headers, places, seeds=40):
        text = "".join(
            des(header, "XXXXXXXXX" if "SUBVAULT" in header else ".........", name)
            for name, header in headers.items()
        )
        (tmp_path / "mine.des").write_text(text)
        content = load_content(tmp_path)
        route = whole_route(content)
        hands = ([vaults_for(content, seed, route, p) for p in places] for seed in range(seeds))
        return [[names(hand) for hand in game] for game in hands]

    return games


def names(hand):
    rolls = (*hand.required, *hand.optional)
    return [vault.name for rolled in rolls for vault in (rolled.vault, *rolled.subvaults)]


def dungeon(*depths):
    return [Place("dungeon", depth) for depth in depths]


def flat(game):
    return [name for level in game for name in level]


def test_a_vault_appears_once_a_game_unless_it_allows_more(deal):
    for game in deal({"once": "DEPTH: D", "often": "DEPTH: D\nTAGS: allow_dup"}, dungeon(1, 2, 3)):
        assert flat(game).count("once") <= 1 and flat(game).count("often") >= 2


@pytest.mark.parametrize(
    ("tag", "counts"),
    [("uniq_x", [1, 0, 0]), ("buniq_x", [1, 0, 1]), ("luniq_x", [1, 1, 1]), ("luniq", [2, 2, 2])],
)
def test_one_of_a_group_for_each_game_branch_or_level(deal, tag, counts):
    header = f"DEPTH: *\nCHANCE: 100%\nTAGS: allow_dup {tag}"
    for game in deal({"a": header, "b": header}, [*dungeon(1, 2), Place("lair", 1)], seeds=3):
        assert list(map(len, game)) == counts


def test_place_is_certain_and_weights_pick_by_depth(deal):
    headers = {
        "a": "PLACE: D:1-2\nWEIGHT: 30 (D:1), 0\nTAGS: allow_dup",
        "b": "PLACE: D:1-2\nTAGS: allow_dup",
    }
    games = deal(headers, dungeon(1, 2, 3), seeds=400)
    assert all(len(first) == 1 and rest == [["b"], []] for first, *rest in games)
    assert sum(game[0] == ["a"] for game in games) / 400 == pytest.approx(0.75, abs=0.06)


def test_chances_are_absolute_and_a_group_shares_one_roll(deal):
    shared = "DEPTH: D\nCHANCE: 50%\nTAGS: chance_x\nWEIGHT: "
    headers = {"lone": "DEPTH: D\nCHANCE: 2000", "a": shared + "40", "b": shared + "10"}
    games = deal(headers, dungeon(1), seeds=600)
    shares = Counter(name for game in games for name in flat(game))
    assert {name: n / 600 for name, n in shares.items()} == pytest.approx(
        {"lone": 0.2, "a": 0.4, "b": 0.1}, abs=0.05
    )
    assert not any({"a", "b"} <= set(flat(game)) for game in games)


def test_extras_come_on_top_and_a_dummy_takes_a_place(deal):
    headers = {
        "extra": "DEPTH: D\nTAGS: extra\nWEIGHT: 9999",
        "usual": "DEPTH: D:1\nTAGS: allow_dup",
    }
    headers["dummy"] = "DEPTH: D:2\nTAGS: dummy\nWEIGHT: 999999"
    headers["rare"] = "DEPTH: D:2\nWEIGHT: 1"
    games = deal(headers, dungeon(1, 2))
    assert {first.count("usual") for first, _ in games} == {1, 2, 3}
    assert all("extra" in first and not second for first, second in games)


def test_arrivals_and_entries_are_drawn_by_tag_and_unrand_never(deal):
    tags = {"start": "arrival", "gate": "lair_entry", "web": "spider_entry", "never": "unrand"}
    headers = {name: f"DEPTH: *\nTAGS: {tag}" for name, tag in tags.items()}
    (game,) = deal(headers, ROUTE.places, seeds=1)
    assert {
        (p.branch, p.depth): level for p, level in zip(ROUTE.places, game, strict=True) if level
    } == {
        ("dungeon", 1): ["start"],
        ("dungeon", 8): ["gate"],
        ("lair", 3): ["web"],
    }


def test_a_level_has_one_oriented_vault_at_most_and_an_encompassing_one_alone(deal):
    orients = {"whole": "ORIENT: encompass", "side": "ORIENT: north", "mini": ""}
    headers = {name: f"DEPTH: D\nTAGS: allow_dup\n{orient}" for name, orient in orients.items()}
    levels = [level for (level,) in deal(headers, dungeon(2))]
    assert ["whole"] in levels and any(len(level) > 1 for level in levels)
    assert all(lv == ["whole"] or ("whole" not in lv and lv.count("side") < 2) for lv in levels)


def test_subvaults_are_used_up_and_go_by_depth(deal):
    headers = {
        "host": "PLACE: D:1-2\nTAGS: allow_dup\nSUBVAULT: X : inner",
        "a": "TAGS: inner",
        "b": "TAGS: inner",
        "deep": "TAGS: inner unrand\nDEPTH: Lair",
    }
    assert all(
        sorted(flat(game)) == ["a", "b", "host", "host"] for game in deal(headers, dungeon(1, 2))
    )


def test_an_unplayable_vault_is_left_out(deal):
    headers = {"lua": "PLACE: D:1\n: x()", "snark": "PLACE: D:1\nMONS: snark", "ok": "PLACE: D:1"}
    assert deal(headers, dungeon(1), seeds=9) == [[["ok"]]] * 9


def test_a_built_in_vault_that_cannot_be_played_is_left_out(tmp_path, monkeypatch):
    (path := tmp_path / "ours.des").write_text(des("ITEM: book of rime", "....d....", "forge"))
    monkeypatch.setattr(library, "built_in_files", lambda: [path])
    shelved = library.library_of.__wrapped__(load_content())
    assert list(shelved.reasons) == ["forge"] and not shelved.playable


@pytest.mark.parametrize(
    ("dummy", "left"),
    [
        ("CHANCE: 100%", {"large"}),
        ("CHANCE: 100%\nORIENT: float", {"mini"}),
        ("CHANCE: 100% (D:3), 0", {"mini", "large"}),
    ],
)
def test_a_dummy_with_a_chance_stands_in_for_vaults_of_its_kind(deal, dummy, left):
    headers = {"mini": "DEPTH: D:2", "large": "DEPTH: D:2\nORIENT: float"}
    games = deal({**headers, "dummy": f"DEPTH: D\nTAGS: dummy\n{dummy}"}, dungeon(2))
    assert {name for game in games for name in flat(game)} == left


def test_a_dummy_s_chance_is_its_share_of_the_draws(deal):
    headers = {"mini": "DEPTH: D\nTAGS: allow_dup", "dummy": "DEPTH: D\nTAGS: dummy\nCHANCE: 80%"}
    placed = sum(len(flat(game)) for game in deal(headers, dungeon(1), seeds=500))
    assert placed / 500 == pytest.approx(2 * 0.2, abs=0.07)  # A level has two draws on average.


@pytest.mark.parametrize("tag", ["place_unique", "tutorial", "temple_overflow_1", "orc_entry"])
def test_tags_that_keep_a_vault_from_being_drawn_by_depth(deal, tag):
    assert deal({"it": f"DEPTH: D\nTAGS: {tag}"}, dungeon(2), seeds=3) == [[[]]] * 3


def test_a_level_takes_at_most_twenty_by_chance(deal):
    headers = {f"v{n}": "DEPTH: D:1\nCHANCE: 100%" for n in range(30)}
    assert len(flat(deal(headers, dungeon(1), seeds=1)[0])) == 20
