"""The ~ key: listing, defining and clearing macros."""

from collections.abc import Mapping
from functools import partial

from crawl_py.core.columns import padded
from crawl_py.core.errors import UserError
from crawl_py.core.words import complaint, counted
from crawl_py.crawl.screens.play import Play
from crawl_py.ui import macros
from crawl_py.ui.keys import PASTE, Key
from crawl_py.ui.paint import Text
from crawl_py.ui.prompts import LinePrompt, Prompt, ask_to_confirm
from crawl_py.ui.widgets import Action, Page

_LONGEST_TEXT = 400  # Room for a macro's every key to be spelt by name.
_EDITING_KEYS = ("enter", "escape", "backspace", "ctrl-u")
_HINT = r"zaf casts spell a. Write \{Enter} and \{Esc} for those. An empty line clears it."
_ABOUT = (
    "A macro makes one key of the main screen press several. It stops at a danger, a refusal or a "
    "question. Digits and F1 to F12 make good keys for them. Each change is saved at once, for "
    "all your games."
)


def load_macros(play: Play) -> Text:
    """Returns what is wrong with the file."""
    try:
        file = macros.read_macros(play.app.macro_path)
    except UserError as error:
        return [(str(error), "yellow")]
    play.macro_player.macros = file.macros
    return [(f"Skipped {play.app.macro_path.name}, {each}.", "yellow") for each in file.skipped]


def show_macros(play: Play) -> None:
    faults = load_macros(play)
    defined = play.macro_player.macros
    listing = [
        f"  {padded(macros.key_label(key), 15)} {macros.spelt(keys)}"
        for key, keys in defined.items()
    ]
    define = partial(_ask_for_trigger, play)
    actions: dict[Key, tuple[str, Action]] = {
        "m": ("defines, changes or clears one", define),
        "~": ("", define),
    }
    if defined:
        actions["-"] = "clears all", partial(_ask_to_clear_all, play)
    lines = [_ABOUT, "", *(listing or ["You have none yet."]), "", *faults]
    play.app.push(Page(play.app, "Macros", lines, actions))


class _TriggerPrompt(Prompt):
    takes_function_keys = True


class _KeysPrompt(LinePrompt):
    """A key that is no character, such as Tab, types its own name."""

    def press(self, key: Key) -> None:
        is_named = len(key) > 1 and key not in _EDITING_KEYS and not key.startswith(PASTE)
        super().press(PASTE + macros.spelt([key]) if is_named or key == " " else key)


def _ask_for_trigger(play: Play) -> None:
    def answer(trigger: Key) -> None:
        try:
            macros.check_trigger(trigger)
        except UserError as error:
            play.hint = complaint(error)
        else:
            _ask_for_keys(play, trigger, macros.spelt(play.macro_player.macros.get(trigger, ())))

    play.app.push(_TriggerPrompt(play, ["Press the key for the macro. Esc cancels."], answer))


def _ask_for_keys(play: Play, trigger: Key, text: str, hint: str = _HINT) -> None:
    label = macros.key_label(trigger)

    def answer(text: str) -> None:
        try:
            keys = macros.keys_in(text)
        except UserError as error:
            _ask_for_keys(play, trigger, text, complaint(error))
        else:
            news = f"now presses {macros.spelt(keys)}" if keys else "has no macro now."
            _change(play, {trigger: keys}, f"{label} {news}")

    question = f"Keys for {label} (up to {macros.LONGEST_MACRO}):"
    play.app.push(_KeysPrompt(play, question, answer, text=text, limit=_LONGEST_TEXT, hint=hint))


def _ask_to_clear_all(play: Play) -> None:
    defined = play.macro_player.macros
    clear = partial(_change, play, dict.fromkeys(defined, ()), "Your macros are cleared.")
    question = f"Clear {counted(len(defined), 'macro')}? (capital Y, or n)"
    ask_to_confirm(play, [question], ("Y",), clear)


def _change(play: Play, changes: Mapping[Key, tuple[Key, ...]], news: str) -> None:
    try:
        macros.change_macros(play.app.macro_path, changes)
    except UserError as error:
        play.hint = f"Nothing is changed: {error}."
    else:
        load_macros(play)
        play.hint = news
