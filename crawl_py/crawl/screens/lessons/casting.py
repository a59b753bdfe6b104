"""Attacking in a lesson. The keys are the game's, but a preview always opens."""

from collections.abc import Callable
from functools import partial

from crawl_py.content.magic import Spell
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.screens.info.descriptions import describe_spell
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.crawl.screens.targeting.anchored import AnchoredPreview
from crawl_py.crawl.screens.targeting.technique import TechniquePreview
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Text, packed
from crawl_py.ui.prompts import Prompt
from crawl_py.ui.widgets import Page


class UnaidedAiming(Aiming):
    """A preview without step hints, which would give the answer away."""

    _advice = None


def choose_spell(play: Play, step_hints: Callable[[], bool]) -> None:
    """`step_hints` is asked anew after a step taken from within the preview."""
    view = play.view
    spells = {key: view.content.spells[spell] for key, spell in view.book.memorised.items()}

    def answer(key: Key) -> None:
        if key in spells or (key in (".", "enter") and len(spells) == 1):
            _preview(play, spells.get(key, spells["a"]), step_hints)
        else:
            play.hint = "You have no such spell. Press z, then the spell's letter."

    choices = (f"{key} {spell.name}" for key, spell in spells.items())
    play.app.push(Prompt(play, packed(["Cast:", *choices], play.app.console.width), answer))


def _preview(play: Play, spell: Spell, step_hints: Callable[[], bool]) -> None:
    again = partial(_preview, play, spell, step_hints)
    if spell.shape.anchored:
        play.app.push(AnchoredPreview(play, spell, again, forced=True, shows_hints=step_hints()))
        return
    fire = partial(Cast, play.hero, spell.id, forced=True)
    screen = Aiming if step_hints() else UnaidedAiming
    play.app.push(screen(play, spell.name, spell, play.view.power(spell), fire, again))


def preview_technique(play: Play, step_hints: Callable[[], bool]) -> None:
    if technique := technique_of(play.view.content, play.view.pack):
        play.app.push(TechniquePreview(play, technique, shows_hints=step_hints()))
    else:
        play.hint = "You have no weapon with a technique in this lesson. z casts."


def describe_attacks(play: Play) -> None:
    view = play.view
    lines: Text = []
    for spell in map(view.content.spells.__getitem__, view.book.memorised.values()):
        lines += [(spell.name, "yellow"), *describe_spell(view, spell), ""]
    if technique := technique_of(view.content, view.pack):
        lines += [(technique.name, "yellow"), technique.description]
    play.app.push(Page(play.app, "The lesson's attacks", lines))
