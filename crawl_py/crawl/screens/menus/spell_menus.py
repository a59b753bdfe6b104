"""Casting, listing, memorising and quivering spells."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from string import ascii_letters

from crawl_py.content.magic import Spell
from crawl_py.content.terms import Colour
from crawl_py.crawl.assist.interruptions import threats
from crawl_py.crawl.assist.step_hints import Footwork, advise
from crawl_py.crawl.commands import Cast, Forget, Memorise, Quiver
from crawl_py.crawl.magic.aiming import best_or_futile_plan
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.magic.why_not import why_not, why_not_begin
from crawl_py.crawl.messages.character_sheet import SPELL_HEADING, spell_line, spell_title
from crawl_py.crawl.rules.hero.growth import free_spell_levels
from crawl_py.crawl.screens.info.descriptions import describe_spell, spell_refinements
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.aiming import Aiming, RefusalHints
from crawl_py.crawl.screens.targeting.anchored import AnchoredPreview
from crawl_py.crawl.screens.targeting.technique import preview_weapon
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import packed
from crawl_py.ui.prompts import Prompt
from crawl_py.ui.widgets import Action, Entry, Menu, Page, note

_PANE_ROWS = 24
_NO_SPELLS = "You know no spells. M memorises one from your library."


def ask_which_spell(play: Play, *, forced: bool) -> None:
    view = play.view
    if not view.book.memorised:
        if technique_of(view.content, view.pack):
            preview_weapon(play)
        else:
            play.game.say(_NO_SPELLS)
        return

    def answer(key: Key) -> None:
        spell = play.last_spell if key in (".", "enter") else view.book.memorised.get(key)
        if key in ("?", "*"):
            _menu(play, "Cast which spell?", "casts", partial(preview, play, forced=forced))
        elif spell in view.book.memorised.values() and spell:
            preview(play, view.content.spells[spell], forced=forced)
        else:
            play.hint = "You have no such spell. z, then ?, lists them."

    choices = [f"{key} {view.content.spells[s].name}" for key, s in view.book.memorised.items()]
    keys = "(? lists, . repeats)" if play.last_spell else "(? lists)"
    rows = packed(["Cast:", *choices, keys], play.app.console.width)
    play.app.push(Prompt(play, rows if len(rows) <= 4 else [f"Cast which spell? {keys}"], answer))


def preview(play: Play, spell: Spell, *, forced: bool) -> None:
    """Open the spell's preview, or say why it cannot be cast."""
    view, power, cast = play.view, play.view.power(spell), Cast(play.hero, spell.id)
    if reason := why_not_begin(view.hero, view.mana.mp, spell):
        play.refuse(cast, reason)
        return
    play.last_spell = spell.id
    again = partial(preview, play, spell, forced=forced)
    is_threatened = any(not (f.asleep or "stationary" in f.stats.traits) for f in view.foes)
    if spell.shape.anchored and is_threatened:  # Its preview will make its own plans.
        play.app.push(AnchoredPreview(play, spell, again, forced=forced))
        return
    aim, outcome = best_or_futile_plan(view.board, view.hero, spell, power)
    meets_a_foe = aim is not None or any(v.side != view.hero.side for v in outcome.victims)
    lies_in_wait = spell.lies_in_wait and view.foes
    is_worth_showing = forced or not spell.hostile or lies_in_wait or meets_a_foe
    if spell.shape.anchored:
        screen = AnchoredPreview(play, spell, again, forced=forced)
        if is_worth_showing or any(hint.count for hint in screen.hints.values()):
            play.app.push(screen)
            return
    elif is_worth_showing or is_threatened:
        title = spell_title(view, spell)
        fire = partial(Cast, play.hero, spell.id, forced=True)
        needs_a_foe = not is_worth_showing
        play.app.push(Aiming(play, title, spell, power, fire, again, aim, needs_a_foe=needs_a_foe))
        return
    play.refuse(cast, why_not(view.board, view.hero, view.mana.mp, spell, power))
    if view.foes:
        footwork = Footwork(view, play.previous)
        advice = screen.advice if spell.shape.anchored else advise(footwork, spell, power)
        play.app.push(RefusalHints(play, spell, advice))


def _entries(
    play: Play, spells: Iterable[tuple[Key, str]], choose: Callable[[Spell], object]
) -> list[Entry]:
    view, entries = play.view, [note(f"     {SPELL_HEADING}", "heading")]
    for key, spell_id in spells:
        spell = view.content.spells[spell_id]
        if spell.innate:  # A scene's player knows even these, for scripts.
            continue
        is_in_reach = view.can_pay_for(spell) and spell.level <= view.character.level
        usable = is_in_reach and view.failure(spell) < 50
        colour: Colour = "lightgrey" if usable else "darkgrey"
        entries.append(
            Entry(
                key,
                spell_line(view, spell),
                partial(choose, spell),
                colour,
                details=partial(_describe, play, spell),
                description=partial(describe_spell, view, spell),
            )
        )
    return entries


def _menu(play: Play, title: str, verb: str, choose: Callable[[Spell], object]) -> None:
    if not play.view.book.memorised:
        play.game.say(_NO_SPELLS)
        return
    entries = _entries(play, play.view.book.memorised.items(), choose)
    play.app.push(Menu(play.app, title, lambda: entries, verb, description_rows=_PANE_ROWS))


def _describe(
    play: Play, spell: Spell, actions: Mapping[Key, tuple[str, Action]] | None = None
) -> None:
    lines = [*describe_spell(play.view, spell), *spell_refinements(play.view, spell)]
    play.app.push(Page(play.app, spell.name, lines, actions))


def list_spells(play: Play) -> None:
    def examine(spell: Spell) -> None:
        actions: dict[Key, tuple[str, Action]] = {
            "z": ("casts", partial(preview, play, spell, forced=False)),
            "Q": ("quivers", partial(play.do, Quiver(play.hero, spell.id))),
            "F": ("forgets", partial(play.do, Forget(play.hero, spell.id))),
        }
        _describe(play, spell, actions)

    _menu(play, "Your spells", "examines", examine)


def choose_quiver(play: Play) -> None:
    _menu(play, "Which spell should p cast?", "quivers", lambda s: play.do(Quiver(play.hero, s.id)))


def choose_to_memorise(play: Play) -> None:
    view = play.view
    if not view.book.library:
        play.game.say("Your library has nothing new. Books add to it.")
        return
    if any(not foe.asleep for foe in threats(view)):
        play.game.say("You cannot memorise with a foe awake in view. Fight, or get clear.")
        return
    library = sorted(view.book.library, key=lambda spell: (view.content.spells[spell].level, spell))
    lettered = zip(ascii_letters, library, strict=False)
    entries = _entries(play, lettered, lambda spell: play.do(Memorise(play.hero, spell.id)))
    free = free_spell_levels(view.content, view.character.level, view.talent, view.book)
    title = f"Memorise which spell? Free spell levels: {max(0, free)}. (I, then F, frees some.)"
    play.app.push(Menu(play.app, title, lambda: entries, "memorises", description_rows=_PANE_ROWS))
