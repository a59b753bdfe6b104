"""The ranks that a home's wins have unlocked, and the menu that offers them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError, UserError
from crawl_py.crawl.messages.character_sheet import SCORE_PER_RANK, rule_line
from crawl_py.engine.modes import SOLO
from crawl_py.storage import scores
from crawl_py.storage.logfile import finished_games
from crawl_py.ui.app import App
from crawl_py.ui.widgets import Entry, Menu, lettered, note


def highest_unlocked(homes: Iterable[Path]) -> int:
    """One above the highest that a game in their logfiles was won at."""
    games = []
    for home in homes:
        with suppress(FileError):  # The scores say what is wrong with it.
            games += scores.of_mode(finished_games(home), SOLO)
    wins = filter(scores.is_win, games)
    return max((scores.difficulty(game) + 1 for game in wins), default=0)


def check_unlocked(home: Path, rank: int) -> None:
    if rank > (highest := highest_unlocked([home])):
        raise UserError(
            f"rank {rank} is locked. A win at rank {highest} unlocks rank {highest + 1}"
        )


def rank_summary(content: Content, rank: int) -> str:
    if not rank:
        return "The usual rules. A win unlocks harder ones"
    names = ", ".join(rule.name for rule in content.rules_at(rank) if rule.rank == rank)
    earlier = ", and the rules before it" if rank > 1 else ""
    return f"{names}{earlier}: +{SCORE_PER_RANK * rank}% score"


def ask_rank(app: App, content: Content, choose: Callable[[int], None]) -> None:
    highest = highest_unlocked(app.solo_homes)
    rows = [Entry("", " 0 The usual rules", partial(choose, 0))]
    for rule in content.rules_at(content.top_rank):
        text = rule_line(rule)
        is_open = rule.rank <= highest
        rows.append(
            Entry("", text, partial(choose, rule.rank))
            if is_open
            else note(f"     {text}", "darkgrey")
        )
    rows += [
        note(""),
        note(f"Each rank keeps the rules before it, and scores {SCORE_PER_RANK}% more."),
    ]
    if highest < content.top_rank:
        rows.append(note(f"Win at rank {highest} to unlock rank {highest + 1}."))
    entries = lettered(rows)
    app.push(Menu(app, "Choose a rank", lambda: entries, "chooses", escape="goes back"))
