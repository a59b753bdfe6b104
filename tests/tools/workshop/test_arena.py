import pytest

from crawl_py.crawl.setup import Setup, content_for
from crawl_py.tools.workshop.arena import Bout, open_arena
from tests.tools.workshop.designs import ALL_ROUND, damage, entry, folder_with
from tests.ui.seat import Seat


class Designer(Seat):
    def type(self, *bursts):
        """The arena never stops ticking, so give each burst only the time for an animation."""
        for burst in bursts:
            self.show(self.terminal.receive(burst.encode()))
            for _ in range(20):
                self.show(self.terminal.wake())
        return self.text

    def wait(self):
        assert self.terminal.timeout is not None
        self.show(self.terminal.wake())
        return " ".join(self.text.split())


@pytest.fixture
def save(tmp_path):
    return lambda dice: folder_with(tmp_path, entry("flood", ALL_ROUND, damage(dice), level=3))


@pytest.fixture
def designer(home, save):
    setup = Setup(content=(str(save(1)),))
    return Designer(home, lambda app: open_arena(app, Bout(content_for(setup), "flood", setup)))


def dice_of(designer):
    return designer.game.view.content.spells["flood"].damage.dice.text


def foes_of(designer):
    return [(foe.kind, foe.at, foe.hp) for foe in designer.game.view.foes]


def test_a_saved_file_reloads_under_an_open_preview_with_no_key(designer, save):
    designer.type(".", "za")
    before = foes_of(designer)
    save(11)
    text = designer.wait()
    assert "Reloaded" in text and "f casts" in text
    assert (dice_of(designer), foes_of(designer)) == ("11", before)


def test_a_reload_goes_back_to_just_before_the_first_cast(designer, save):
    designer.type(".")
    before = foes_of(designer)
    designer.type("za", "f")
    assert foes_of(designer) != before
    save(11)
    designer.wait()
    assert foes_of(designer) == before


def test_a_fault_shows_its_place_until_it_is_mended_and_the_last_good_spell_stays(designer, save):
    save("2x6")
    assert "spells.toml:6:" in designer.wait().replace(" ", "")
    assert "cannot read '2x6'" in designer.wait()
    designer.type(">")
    assert "last good spell" in designer.wait() and dice_of(designer) == "1"
    save(22)
    assert "last good spell" not in designer.wait() and dice_of(designer) == "22"


def test_a_spell_that_is_taken_out_of_its_file_is_kept(designer, tmp_path):
    folder_with(tmp_path, entry("floods", ALL_ROUND, damage(5)))
    assert "unknown spell 'flood'" in designer.wait()
    assert dice_of(designer) == "1"


def test_the_keys_give_fights_and_power_and_nothing_is_written(designer, save, home):
    first = foes_of(designer)
    assert "at power 51" in designer.type("+")
    designer.type(">")
    second = foes_of(designer)
    save(999)
    designer.wait()
    assert "The band is dead." in designer.type("za", "f")
    designer.type("r")
    assert foes_of(designer) == second != first
    designer.type("S", "y")
    assert designer.app.done and not home.exists()
