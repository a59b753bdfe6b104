"""Beginning and resuming the daily game."""

from functools import partial

from crawl_py.content.loading import load_content
from crawl_py.core.words import a
from crawl_py.crawl.setup import Setup
from crawl_py.server.dailies import is_late, today
from crawl_py.server.folder import DAILY
from crawl_py.server.worker.disk_pages import if_room
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.score_pages import ScorePages
from crawl_py.storage.recovery import lost_games
from crawl_py.storage.slot import saved_names
from crawl_py.ui.open_game import enter_game
from crawl_py.ui.widgets import Entry, Page


def daily_entry(app: LoginApp) -> Entry:
    state = "go on with it" if saved_names(DAILY) else "one try each"
    return Entry("d", f"Daily game: {state}", partial(_play, app))


def _play(app: LoginApp) -> None:
    """A game that runs past midnight counts for the day on which it began."""
    day = today()
    app.collect()
    if saved_names(DAILY) or lost_games(DAILY):
        _resume(app, app.dailies.day_in_progress(app.name))
    elif app.dailies.has_played(app.name, day):
        title = f"You have played the daily of {day}. The next is at 00:00 UTC"
        ScorePages(app).show_day(day, title=title)
    else:
        setup = app.dailies.setup(app.name, day)
        calling = load_content().backgrounds[setup.background].name
        lines = [
            f"Today everybody starts at the same Nest, as {a(calling.lower())}.",
            "You have one try, which you can save. Your other game is not touched.",
            "To be ranked, finish it by the end of tomorrow, UTC.",
        ]
        begin = partial(app.claim, DAILY, partial(_begin, app, setup, day))
        page = Page(app, f"The daily of {day}", lines, {"p": ("plays", begin)})
        if_room(app, partial(app.push, page))


def _resume(app: LoginApp, day: str | None) -> None:
    resume = partial(app.claim, DAILY, app.resume)
    if day and is_late(day, today()):
        lines = [
            "That day has closed, so your try will have no place in its table.",
            "You can still play it out. Today's daily opens to you once it has ended.",
        ]
        app.push(Page(app, f"The daily of {day}", lines, {"p": ("plays", resume)}))
    else:
        resume()


def _begin(app: LoginApp, setup: Setup, day: str) -> None:
    """While the page was open, midnight may have passed, or another login may have played."""
    app.collect()
    if app.resume():
        return
    if day != today():
        app.notices = [f"The daily of {day} can no longer be begun. Press d for today's."]
    elif not app.dailies.has_played(app.name, day):
        app.dailies.note_try(app.name, setup.seed)
        enter_game(app, app.name, setup)
