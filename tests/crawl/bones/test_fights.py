"""A ghost that is loose."""

import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.assist.exposure import blows_from
from crawl_py.crawl.commands import Move, Wait
from crawl_py.crawl.monsters.events import CellsMarked
from crawl_py.crawl.screens.info.descriptions import describe_cell
from crawl_py.engine.events import Damaged
from tests.crawl.bones.graveyard import ada, possess_foe
from tests.stage import field, staged

CONTENT = load_content()
ATTACKS = [
    spell.id
    for spell in CONTENT.spells.values()
    if spell.damage and spell.hostile and not spell.innate
    if spell.id not in ("dispel-undead", "ignite-poison", "frozen-ramparts")  # They need more.
]


def duel(picture=None, **changes):
    game = staged(picture or field(13, g=(3, 0)), player={"hp": 5000})
    return game, possess_foe(game, ada(**changes))


def until_marked(game):
    for _ in range(40):
        for event in game.do(Wait(game.hero)):
            if isinstance(event, CellsMarked):
                return event
    raise AssertionError("it never marked")


def causes(game, command):
    hits = (event for event in game.do(command) if isinstance(event, Damaged))
    return [hit.cause for hit in hits if hit.target.id == game.hero]


def offsets(game, ghost):
    return {tuple(cell.minus(game.world.at(ghost))) for cell in game.view.marked}


def way_out(game):
    view = game.view
    free = (
        set(view.board.metric.neighbours(view.hero.at)) - view.marked - view.board.bodies().keys()
    )
    return Move(game.hero, min(c for c in free if not view.grid[c].solid).minus(view.hero.at))


def test_it_steps_to_line_up_its_real_shape_which_falls_only_on_one_who_stays():
    game, ghost = duel()
    until_marked(game)
    knights_moves = {(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2}
    assert knights_moves <= offsets(game, ghost)
    assert game.view.hero.at in game.view.marked
    assert "readies Knight's Darts. Step off" in str(game.log.messages[-1])
    assert "knights-darts" not in causes(game.copy(), way_out(game))
    assert "knights-darts" in causes(game, Wait(game.hero))


def test_its_shape_is_as_refined_and_examining_it_tells_all():
    taken = next(r for r in CONTENT.refinements.values() if r.spell == "knights-darts" and r.shape)
    game, ghost = duel(refinements=(taken.id,), spells={"knights-darts": 26, "blink": 20})
    assert until_marked(game).manner == "Knight's Darts+"
    assert offsets(game, ghost) in [set(map(tuple, p)) for p in taken.shape.pictures.values()]
    title, lines = describe_cell(game.view, None, game.world.at(ghost))
    page = " ".join(line if isinstance(line, str) else line[0] for line in lines)
    assert title == "The ghost of Ada"
    assert "Ada, a level 3 Human Conjurer. Killed by an ogre on Dungeon:1." in page
    assert "Knight's Darts+, at power 26" in page
    assert f"{taken.name}: {taken.description}" in page
    assert "Blink, which it never casts" in page


@pytest.mark.parametrize("spell", ATTACKS)
def test_every_attack_spell_is_marked_first_and_can_be_stepped_out_of(spell):
    game, _ = duel(spells={spell: 25})
    assert until_marked(game).manner == CONTENT.spells[spell].name
    assert spell not in causes(game, way_out(game))


@pytest.mark.parametrize("skill", CONTENT.techniques)
def test_a_warriors_ghost_marks_the_technique_of_its_weapon(skill):
    weapon = next(k.id for k in CONTENT.items.values() if k.weapon and k.weapon.skill == skill)
    game, ghost = duel(spells={}, weapon=weapon, damage=40)
    technique = CONTENT.techniques[skill]
    assert until_marked(game).manner == technique.name
    assert offsets(game, ghost) in [set(map(tuple, p)) for p in technique.shape.pictures.values()]
    assert causes(game, Wait(game.hero))
    assert any(f"uses {technique.name}" in str(message) for message in game.log.messages)


def test_previews_warn_of_its_reach_and_of_the_blow_after_its_marks():
    game, _ = duel(weapon="spear")
    until_marked(game)
    view = game.view
    (ghost,) = view.foes
    in_reach, beyond = (ghost.at._replace(x=ghost.at.x - n) for n in (2, 3))
    assert blows_from(view, ghost, in_reach, 10)
    assert not blows_from(view, ghost, beyond, 10)


def test_with_no_way_out_it_marks_nothing_and_strikes_instead():
    game, _ = duel("#####\n#@g.#\n#####", spells={"magic-dart": 25})
    assert {cause for _ in range(15) for cause in causes(game, Wait(game.hero))} == {"melee"}
    assert not any("readies" in str(message) for message in game.log.messages)
