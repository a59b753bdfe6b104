"""What a full quota refuses, and what can be deleted to make room."""

from attrs import evolve

from tests.server.guest import ESC, SAVE, Guest


def test_a_restore_is_refused_before_it_ends_the_campaign_and_deleting_all_costs_no_game(server):
    ada = Guest(server, "Ada")
    ada.type("v\r\r", "Fray")
    campaign, living = ada.app.slot, ada.app.slot.replay_path
    ada.app.quota = evolve(ada.app.quota, limit=1)
    assert "press f in the lobby" in " ".join(ada.type("Fray").split())
    assert ada.app.slot is campaign and not campaign.game.ending
    ada.type(ESC, ESC, SAVE, "f")
    for _ in ("the finished campaign's replay", "the backups", "the morgue"):
        ada.type("ay")
    assert "nothing that can be deleted" in ada.text
    assert list(ada.folder.glob("delve/replays/*")) == [ada.folder / living]
    assert "Welcome back" in ada.type(ESC, "v")
