"""What every mode's commands have in common, and how one is refused or held for a yes."""

from crawl_py.core.records import frozen


@frozen
class Command:
    actor: int


@frozen
class Answer(Command):
    """Settles the pending question."""

    yes: bool


class Abandon(Command):
    pass


@frozen
class Pending:
    """A command held back until its actor confirms it."""

    command: Command
    question: str
    agreed: tuple[str, ...] = ()  # The questions about it that have had their yes.


class Refusal(Exception):
    """A command cannot be done. Raised before anything has changed or been rolled."""


class Question(Exception):
    """A command needs confirming. Raised before anything has changed or been rolled."""
