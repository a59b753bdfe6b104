"""The row of a preview that tells what an attack does to a follower's zeal, piety and storm."""

from collections.abc import Sequence

from crawl_py.crawl.assist.step_hints import Hint
from crawl_py.crawl.assist.storms import Storm, storm_after
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.magic.totals import total_range
from crawl_py.crawl.rules.hero.boons import after_action
from crawl_py.crawl.screens.targeting.forecast import names_of, span
from crawl_py.crawl.view import View
from crawl_py.ui.paint import Line


def zeal_row(view: View, hint: Hint, wounds: Sequence[Wound], pushes: bool, brief: bool) -> Line:
    """Empty for a hero whose god counts nothing."""
    faith = view.faith
    if not (faith and (zeal := view.content.gods[faith.god].zeal)):
        return "", "white"
    if storm := storm_after(view, hint.cell, hint.outcome):
        return _storm_text(storm, wounds, pushes, brief), "lightcyan"
    after = after_action(view.content, faith, view.hero.at, hint.cell, is_fighting=bool(view.foes))
    change = "stays at" if after.zeal == faith.zeal else "rises to" if after.zeal else "falls to"
    toll = f", which costs {lost} piety" if (lost := faith.piety - after.piety) else ""
    text = f"{zeal.label} then {change} {after.zeal}/{zeal.full}{toll}."
    return text, "yellow" if after.zeal < faith.zeal else "lightcyan"


def _storm_text(storm: Storm, wounds: Sequence[Wound], pushes: bool, brief: bool) -> str:
    dead = {wound.foe.id for wound in wounds if wound.is_surely_fatal}
    foes = [foe for foe in storm.outcome.foes_of(storm.hero) if foe.id not in dead]
    if not foes:
        return f"{storm.spell.name} waits{', unless a foe is pushed under it' if pushes else ''}."
    cast = storm.board, storm.hero, storm.spell, storm.power, storm.outcome
    damage = span(bound for foe in foes for bound in total_range(*cast, foe))
    doubt = ", as they stand before any push" if pushes else ""
    return f"{storm.spell.name} then falls on {names_of(foes, brief)} ({damage}){doubt}."
