"""A Delve campaign through the OpenSSH client."""

from tests.server.host import LOBBY


def test_play_drop_the_line_resume_and_restore(host):
    first = host.lobby("Dee")
    first.type("v").expect("Begin with this party")
    first.expect("Restore a backup")
    assert "Import" not in first.text and "Campaign name" not in first.text
    first.type("\r").expect("Set out for the Dungeon")
    first.type("\r").expect("You have entered the Dungeon")
    first.type("<").expect("Retreat to town[?]")
    party = first.type("y").expect(r"(\w+) +Warrior 1")[1]
    first.expect("back in town")
    first.process.kill()
    host.logs("Dee saved at turn 2")

    again = host.lobby("Dee")
    again.expect("Delve. Go on with your game")
    again.type("v").expect("Welcome back")
    again.expect(rf"Town(.|\n)*{party} +Warrior 1")
    again.type("F").expect("is ranked")
    assert "Export" not in again.text and "Import" not in again.text
    again.type("jpeic")  # The keys that would ask for a path or a name at home.
    again.type("ray").expect("You have entered the Dungeon[.]\n(.|\n)*Explore")
    again.type("\x11").expect("for good")
    again.type("yes\r").expect("so not ranked")
    again.type("\x1b").expect(LOBBY)
    host.logs("Dee finished with no points")
    again.scores("Delve")
    again.expect("tells more")
    assert again.text.count("Dee ") == 1 and "town" in again.text
