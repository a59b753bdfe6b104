from tests.server.host import LOBBY, wait_until
from tests.ui.pointing import LEFT, MOVE, place_of, report


def click(client, words, then):
    """A click that comes too soon after a frame is dropped, so this tries until one is taken."""
    client.expect(words)
    data = report(LEFT, *place_of(client, words))

    def again():
        client.type(data)
        while client.read(0.3):
            pass

    wait_until(lambda: then in client.text, f"{then!r} in\n{client.text}", again)


def test_motion_is_no_input_to_limit_and_a_game_is_watched_by_mouse(host):
    player = host.player("Squeak")
    for _ in range(20):  # 40,000 bytes, where keys may have 30,000.
        player.type(report(MOVE, 70, 20) * 170).read(0)
    player.pass_turn()
    watcher = host.lobby("Whisker")
    click(watcher, "Watch a game", then="Games in progress")
    click(watcher, "Squeak", then="Esc goes back")
    click(watcher, "Esc goes back", then="Games in progress")
    click(watcher, "Esc closes", then=LOBBY)
    assert watcher.type("q").status() == 0 and watcher.is_restored
