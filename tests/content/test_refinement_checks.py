"""A user's refinements are checked as they load, alone and in every set that a hero could hold."""

import pytest

from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from tests.stage import scene

HEAD = '[mine]\ndescription = "Mine."\n'
RING = '{ kind = "annulus", outer = 3 }'


def loaded(folder, **tables):
    for name, text in tables.items():
        (folder / f"{name}.toml").write_text(text)
    return load_content(folder)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('spell = "starbust"\ncharge = 1', 3, "did you mean"),
        ("charge = 1", 1, "either spell or techniques"),
        ('spell = "starburst"\nknockback = 1', 4, "is only for techniques"),
        ('techniques = ["axes"]\ncharge = 1', 4, "is only for a spell"),
        ('spell = "starburst"\ncharge = 0', 1, "changes nothing in starburst"),
        ('spell = "starburst"\ncharge = 1\nexcludes = ["mine"]', 5, "cannot exclude itself"),
        ('spell = "hellspider-web-spit"\ncharge = 1', 3, "is innate"),
        (f'spell = "foxfire"\nshape = {RING}', 4, "must stay wisps"),
        ('spell = "crossfire"\nby_distance = "oX"', 4, "has no picture"),
        ('spell = "starburst"\nafter = [{ kind = "dig" }]', 4, "after[0].kind: dig needs"),
        ('spell = "foxfire"\ncharge = 1', 4, "needs set cells to mark"),
        ('techniques = ["axes"]\nrows = ["x@"]', 1, "rows and diagonal go together"),
        ('techniques = ["axes"]\nrows = ["x@"]\ndiagonal = ["xx"]', 5, "needs an @"),
        ('techniques = ["axes"]\ngains = { status = "haste", turns = 0 }', 4, "is always 0"),
        # Sound alone, but then two pulls would come one after the other.
        (
            f'spell = "hailstorm"\nbefore = [{{ kind = "pull", cells = 1, shape = {RING} }}]',
            1,
            "with gathering-storm, hailstorm.effects[1].kind: pull must be the first",
        ),
    ],
)
def test_a_fault_has_its_file_line_and_cause(tmp_path, text, line, cause):
    with pytest.raises(FileError) as caught:
        loaded(tmp_path, refinements=HEAD + text)
    assert f"refinements.toml:{line}: mine" in str(caught.value) and cause in str(caught.value)


def test_excluding_a_partner_mends_a_faulty_set(tmp_path):
    text = f'spell = "hailstorm"\nbefore = [{{ kind = "pull", cells = 1, shape = {RING} }}]\n'
    content = loaded(tmp_path, refinements=HEAD + text + 'excludes = ["gathering-storm"]')
    assert content.refined(("mine",)).spells["hailstorm"].pull
    assert "mine" not in [each.id for each in content.refinements_open(("gathering-storm",))]


def test_a_replaced_spell_loses_the_refinements_of_the_old_one(tmp_path):
    spell = '[starburst]\ndescription = "A blink."\neffects = [{ kind = "blink" }]'
    own = HEAD + 'spell = "starburst"\nshape = { kind = "spot", range = 3 }'
    content = loaded(tmp_path, spells=spell, refinements=own)
    assert [r.id for r in content.refinements.values() if r.spell == "starburst"] == ["mine"]


@pytest.mark.parametrize(
    ("ids", "cause"),
    [(["corna"], "corona"), (["dwarf-star", "knights-star"], "exclude each other")],
)
def test_a_scene_takes_only_a_set_that_a_hero_could_hold(ids, cause):
    with pytest.raises(FileError, match=cause):
        scene("@", player={"refinements": ids})
