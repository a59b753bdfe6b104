"""What is true of every campaign between two choices."""

from crawl_py.delve.view import Menu

_REACTION_ANSWERED = {"bribe": "bribe", "champion": "trial"}


def check(game):
    view, campaign = game.view, game.play.campaign
    assert not game.play.events
    assert bool(view.choices) != bool(view.ending)
    if view.choices and view.choices[0].grave:  # Only for a party that has come to harm.
        assert view.choices[0].verb in ("flee", "leave", "enter")
        assert any(2 * hero.life <= hero.max_life for hero in view.heroes)
    _check_keys(view.menu, view.barred)
    assert len({choice.id for choice in view.choices}) == len(view.choices)
    for choice in view.choices:
        assert all(0 <= odds.chance <= 1 for odds in choice.odds)
        if reaction := _REACTION_ANSWERED.get(choice.verb):
            assert view.foe.reaction == reaction

    assert min(view.xp_rolls, *view.pack.values()) >= 0
    assert campaign.dungeons_won <= campaign.dungeons
    assert len({hero.id for hero in campaign.heroes}) == len(campaign.heroes)
    for hero in campaign.heroes:
        assert min(hero.level, hero.madness, hero.panache, *hero.spent.values()) >= 0
    for hero in view.heroes:
        assert 0 < hero.life <= hero.max_life if hero.fate == "alive" else hero.life == 0
    assert view.ending or any(hero.alive and not hero.retainer for hero in campaign.heroes)
    assert not view.foe or view.foe.left + view.foe.leader_life > 0 <= view.foe.left


def _check_keys(entries, barred):
    keys = [entry.key for entry in (*entries, *barred)]
    assert len(set(keys)) == len(keys)
    assert all(len(key) == 1 and key.isascii() and key not in "?S@xJQF " for key in keys)
    for entry in entries:
        if isinstance(entry, Menu):
            _check_keys(entry.entries, entry.barred)
