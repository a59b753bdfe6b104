from crawl_py.ui.options import Options
from tests.delve.seats import facing, showing
from tests.ui.pointing import click


def test_a_click_makes_the_choice_that_its_key_makes_whatever_is_bound(home):
    typed, clicked = facing("goblin"), facing("goblin")
    first = typed.view.menu[0]
    showing(home, typed).type(first.key)
    seat = showing(home, clicked, options=Options(keys={("game", first.key): "?"}))
    click(seat, f" - {first.label}")
    assert clicked.state() == typed.state() != facing("goblin").state()
