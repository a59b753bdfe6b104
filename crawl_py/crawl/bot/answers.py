"""The bot's answers to questions. A saved game holds only their words, so it goes by those."""

from crawl_py.crawl.view import View

_AGREED = (
    "Really forget",  # A spell that it has outgrown.
    "Really leave",  # A portal.
    "Really stay",  # In its own blast.
    "Really step onto",  # A trap.
    "Really take",  # A prize, or one way of a fork.
)


def agrees(view: View, question: str) -> bool:
    is_escaping = view.visit is not None  # The only way out of a portal may be through harm.
    return question.startswith(_AGREED) or (is_escaping and question.startswith("Really step into"))
