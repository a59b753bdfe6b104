"""What the hero's species would add to a stride, for previews and the bot."""

from attrs import evolve

from crawl_py.core.words import bare
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.magic.aftermath import Aftermath, plan_aftermath
from crawl_py.crawl.magic.strides import after_step
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.view import View


def aftermath_of(view: View, option: Option) -> Aftermath | None:
    """Of an attack. Foes are where any pull leaves them, and those that surely die are gone."""
    rule = view.content.species[view.character.species].follow_through
    if rule is None or option.to == view.hero.at:
        return None
    step = option.to.minus(view.hero.at)
    board, hero = after_step(view.board, view.hero, step)
    dead = {foe for foe, harm in option.harms.items() if harm.kill == CERTAIN}
    left = tuple(option.outcome.after_cast(f) for f in board.figures if f.id not in dead)
    return plan_aftermath(rule, evolve(board, figures=left), hero, step)


def aftermath_words(view: View, option: Option) -> list[str]:
    """A short sentence for each part."""
    if not (due := aftermath_of(view, option)):
        return []
    content, words = view.content, []
    if due.victims and due.blow:
        words.append(f"You {due.blow.verb} {len(due.victims)}.")
    if due.meal:
        words.append(f"You feed: {due.meal} HP.")
    if due.leaves:
        words.append(f"Leaves {bare(content.terrain[due.leaves.terrain].name)}.")
    if due.gains:
        verb = "are" if due.gains.chance == 100 else "may be"
        words.append(f"You {verb} {content.statuses[due.gains.status].adjective}.")
    return words
