"""A lesson's panel, with its goal and keys, and the verdict at its end."""

from crawl_py.crawl.scenes.attempt import Attempt
from crawl_py.crawl.scenes.reading import Player
from crawl_py.crawl.screens.map import panel
from crawl_py.crawl.screens.map.preview import Legend
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row, placed_buttons
from crawl_py.ui.paint import Line, wrapped, write_lines

_GOAL_ROWS = 5


def draw(
    console: Console, left: int, attempt: Attempt, number: str, legend: Legend
) -> list[Button]:
    """Returns the buttons of the lesson's keys. A preview's `legend` takes their place."""
    lesson = attempt.lesson
    goal = wrapped([lesson.goal], panel.WIDTH)[:_GOAL_ROWS]
    player = attempt.scene.player
    attacks, key = ("Casts", "z casts  ") if player.spells else ("Attacks", "v attacks")
    left_over = f"Steps left: {attempt.steps}   {attacks}: {attempt.casts}"
    if lesson.wounds:
        hero, mana = attempt.view.hero, attempt.view.mana
        left_over = f"Health: {max(0, hero.hp)}/{hero.max_hp}   Magic: {mana.mp}/{mana.maximum}"
    elif not attempt.casts and lesson.turns:
        left_over += f"   Turns: {attempt.turns}"
    elif player.mp != Player().mp:
        left_over += f"   MP: {attempt.view.mana.mp}"
    rows: list[Line] = [(f"{number}{lesson.title}", "heading"), *goal, (left_over, "value")]
    write_lines(console, left, 0, rows)
    if legend:
        panel.draw_legend(console, left, len(rows), legend)
        return []
    keys = [
        key_row(f"{key} {'q drinks' if player.potions else '. waits'}   x looks   I explains"),
        key_row("? hint    r retry   > skips   Esc leaves"),
    ]
    write_lines(console, left, len(rows), keys)
    return placed_buttons(left, len(rows), keys)


def verdict(attempt: Attempt, onward: str, *, shown: bool) -> list[Line]:
    """`onward` names where Enter leads. It is empty if Enter leaves."""
    lesson, outcome = attempt.lesson, attempt.verdict
    if outcome is None:
        return []
    if not outcome.solved:
        keys = "r tries again   ? tries with a hint"
        if attempt.has_answer:
            keys += "   A shows the answer"
        return [(f"NOT SOLVED. {outcome.reason}", "lightred"), key_row(keys)]
    heading = "That is the answer." if shown else f"SOLVED! {outcome.reason}"
    enter = f"Enter goes to {onward}" if onward else "Enter leaves"
    again = "r lets you try it" if shown else "r plays it again"
    return [(f"{heading} {lesson.moral}", "lightgreen"), key_row(f"{enter}   {again}")]
