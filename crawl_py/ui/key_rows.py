"""Rows that name keys. Each says where its keys are, so that a click can press them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from crawl_py.core.columns import width_of
from crawl_py.ui.app import App
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.key_names import NAMED_KEY, KeyNames, key_shown_as
from crawl_py.ui.paint import Line, Styled, write_lines
from crawl_py.ui.theme import Ink

_KEY = rf"(?:{NAMED_KEY}\b|(?:\S|\d-\d)(?= |$))"
_PHRASE_START = r"^|(?<=[\w)][.:?] )|(?<=\S[,;] )|(?<=  )|(?<=\()"
_ALTERNATIVE = r"(?:(?<= or )|(?<=capital ))(?!a )"  # `arrows or s stride`
_ARTICLE = r"(?<!  )A "
_KEYS = re.compile(rf"(?:{_PHRASE_START}|{_ALTERNATIVE})(?!{_ARTICLE})({_KEY}(?: {_KEY})*)")
_LABEL = re.compile(r" \w\w(?: ?(?![.?](?: |$))[^ ,;()])*")  # The rest of their phrase.
_ANSWER = re.compile(
    r"\((y)(?=/n\))|(?<=\(y/)(n)\)"  # (y/n)
    r"|\(capital (Y)(?=,)|(?<=Y, )or (n)\)"  # (capital Y, or n)
    r"|\((\w)\)\w+"  # (s)pell
)


@lru_cache(maxsize=32)
def key_row(text: str) -> Line:
    """As in `Cast: a Freeze  b Blink`, or `f fires, + - cycle`. Keys begin their phrases."""
    return _row(text, str), "heading"


def own_key_row(app: App, text: str) -> Line:
    """With each key as this player has bound it for the top screen."""
    context = app.screens[-1].key_context
    if not (app.options.keys and context):
        return key_row(text)
    return _row(text, KeyNames(app.options.keys, context=context).renamed), "heading"


@lru_cache(maxsize=32)
def hint_row(text: str, ink: Ink = "cyan") -> Line:
    """Like a `key_row`, but all in one ink."""
    return Styled([(text, ink)], buttons_in(text)), ink


def buttons_in(text: str) -> Sequence[Button]:
    """Those that it would have as a `key_row`."""
    return _row(text, str).buttons


def question_row(text: str) -> Line:
    """Only its answers are buttons, as in `(y/n)`."""
    return Styled([(text, "yellow")], [*_answers(text)]), "yellow"


def write_key_rows(app: App, console: Console, x: int, top: int, lines: Sequence[Line]) -> None:
    """Any lines may be among them."""
    write_lines(console, x, top, lines)
    app.row_buttons += placed_buttons(x, top, lines)


def placed_buttons(x: int, top: int, lines: Sequence[Line]) -> list[Button]:
    """Those of lines that are drawn from there."""
    return [
        button._replace(left=x + button.left, top=y)
        for y, (text, _) in enumerate(lines, top)
        if isinstance(text, Styled)
        for button in text.buttons
    ]


def _row(text: str, renamed: Callable[[str], str]) -> Styled:
    """Where keys share a label, it belongs to the last one's button."""
    question, *parts = _KEYS.split(text)
    spans: list[Line] = [(question, "heading")]
    buttons, x = [], width_of(question)
    for keys, rest in zip(parts[::2], parts[1::2], strict=True):
        names, label = keys.split(), _LABEL.match(rest)
        spans += (" ".join(map(renamed, names)), "key"), (rest, "lightgrey")
        for count, name in enumerate(names, 1):
            shown, after = renamed(name), label[0] if label and count == len(names) else ""
            if re.fullmatch(NAMED_KEY, name) or (label and len(name) == 1):
                buttons.append(Button(x, 0, width_of(shown + after), (key_shown_as(name),)))
            x += width_of(shown) + 1
        x += width_of(rest) - 1
    return Styled(spans, [*_answers(Styled(spans)), *buttons])


def _answers(text: str) -> Iterator[Button]:
    for found in _ANSWER.finditer(text):
        keys = tuple(filter(None, found.groups()))
        yield Button(width_of(text[: found.start()]), 0, width_of(found[0]), keys)
