"""The pages on which a player changes their SSH keys and password."""

import stringprep
from collections.abc import Callable
from functools import partial
from unicodedata import normalize

from crawl_py.core.errors import UserError
from crawl_py.core.words import complaint
from crawl_py.server import passwords
from crawl_py.server.accounts import Accounts
from crawl_py.server.messages import Note
from crawl_py.server.public_keys import KeyReader
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.options_editor import TakesPaste
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Entry, Menu, Page, TextEntry, note

_LONGEST_KEY = 4000
_SHOWN = 70
_MOST_OUTCOMES = 8
_KEY_HINT = "Paste the lines of a .pub file, such as ~/.ssh/id_ed25519.pub. Esc ends."


class _Field(TextEntry, TakesPaste):
    """It shows the end of a long text, or stars for a secret. `use` may raise UserError."""

    def __init__(
        self, app: LoginApp, title: str, hint: str, use: Callable[[str], None], is_secret: bool
    ) -> None:
        super().__init__(app, title, hint, _LONGEST_KEY, self._accept)
        self._use, self._is_secret = use, is_secret

    def _accept(self, text: str) -> str:
        try:
            self._use(text)
        except UserError as error:
            self.text = ""
            return complaint(error)
        self.app.screens.remove(self)
        return ""

    def shown_text(self) -> str:
        return ("*" * len(self.text) if self._is_secret else self.text)[-_SHOWN:]


class _KeyField(_Field):
    """Only Esc closes it. The later lines of a paste would otherwise be keys to the menu."""

    def __init__(self, app: LoginApp, add: Callable[[str], None]) -> None:
        super().__init__(app, "Add SSH keys", _KEY_HINT, add, is_secret=False)
        self._reader = KeyReader()
        self._outcomes: list[Line] = []

    def press(self, key: Key) -> None:
        super().press(" " if key == "tab" else key)

    def _accept(self, text: str) -> str:
        self.text = ""
        try:
            if fingerprint := self._reader.feed(text):
                self._use(fingerprint)
                self._outcomes.append((f"Added {fingerprint}", "lightgreen"))
        except UserError as error:
            self._outcomes.append((complaint(error), "yellow"))
        del self._outcomes[:-_MOST_OUTCOMES]
        return ""

    def remarks(self) -> list[Line]:
        return self._outcomes


def _can_be_sent(password: str) -> bool:
    """A login's password goes through SASLprep (RFC 4013), which drops or refuses these."""
    barred = [getattr(stringprep, f"in_table_{table}") for table in ("a1", "b1", "c6", "c7", "c8")]
    text = normalize("NFKC", password)
    if not text.isprintable() or any(is_in(c) for c in text for is_in in barred):
        return False
    leftward = list(map(stringprep.in_table_d1, text))
    is_mixed = any(map(stringprep.in_table_d2, text))
    return not any(leftward) or (leftward[0] and leftward[-1] and not is_mixed)


class _AccountPages:
    def __init__(self, app: LoginApp) -> None:
        self._app, self._accounts = app, Accounts(app.server)
        self._account = self._accounts.get(app.name)
        self._outcome = ""

    def entries(self) -> list[Entry]:
        keys = [
            Entry(str(number), f"Remove {key}", partial(self._ask_to_remove, key))
            for number, key in enumerate(self._account.keys, 1)
        ]
        password = "Change your password" if self._account.password else "Set a password"
        return [
            Entry("a", "Add an SSH key, such as another computer's", self._ask_for_key),
            Entry("p", password, self._ask_for_password),
            note(""),
            note("Your keys" if keys else "You have no keys."),
            *keys,
            note(""),
            note(self._outcome, "yellow"),
        ]

    def _changed(self, deed: str) -> None:
        self._account, self._outcome = self._accounts.get(self._app.name), f"You have {deed}."
        self._app.gateway.send(Note(deed))

    def _ask_for_key(self) -> None:
        def add(fingerprint: str) -> None:
            self._accounts.add_key(self._app.name, fingerprint)
            self._changed("added a key")

        self._app.push(_KeyField(self._app, add))

    def _ask_to_remove(self, key: str) -> None:
        def remove() -> None:
            try:
                self._accounts.remove_key(self._app.name, key)
                self._changed("removed a key")
            except UserError as error:
                self._outcome = complaint(error)

        self._app.push(Page(self._app, "Remove this key?", [key], {"y": ("removes it", remove)}))

    def _ask_for_password(self) -> None:
        def first(text: str) -> None:
            if not _can_be_sent(text):
                raise UserError("SSH could not send that password at a login. Try another")
            hashed = self._app.gateway.in_thread(partial(passwords.hash_password, text))
            again = partial(second, hashed, text)
            self._app.push(_Field(self._app, "The same again", "", again, is_secret=True))

        def second(hashed: str, expected: str, text: str) -> None:
            if text != expected:
                raise UserError("that is not the same")
            self._accounts.set_password(self._app.name, hashed)
            self._changed("set a new password")

        hint = f"At least {passwords.SHORTEST_PASSWORD} characters."
        self._app.push(_Field(self._app, "New password", hint, first, is_secret=True))


def show_account(app: LoginApp) -> None:
    entries = _AccountPages(app).entries
    app.push(Menu(app, "SSH keys and password", entries, "chooses", stays_open=True))
