"""The App of one login. Its first screen is the lobby, to which leaving a game returns."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.rng import Rng
from crawl_py.core.words import sentence
from crawl_py.engine.modes import SOLO, title_of
from crawl_py.engine.playable import Data, Playable
from crawl_py.server import messages as m
from crawl_py.server.blocks import Blocks
from crawl_py.server.bones import read_everyones_bones
from crawl_py.server.dailies import Dailies
from crawl_py.server.deeds import MINOR_MILESTONES, ending_deed, milestone_deed
from crawl_py.server.folder import DAILY, MACROS, MAIN, RESTORABLE, ServerFolder, home_for
from crawl_py.server.public_logs import update_logs
from crawl_py.server.quota import Quota
from crawl_py.server.results import Results
from crawl_py.server.worker.chat import Chat
from crawl_py.server.worker.chat_note import ChatNote, draw_banner
from crawl_py.server.worker.chat_panel import ChatPanel
from crawl_py.server.worker.gateway_link import GatewayLink
from crawl_py.server.worker.lobby_news import LobbyNews
from crawl_py.storage.hidden_seeds import hide_seeds
from crawl_py.storage.recovery import lost_games
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.open_game import enter_game
from crawl_py.ui.widgets import Page

_REASSURANCE = "Nothing is lost: the game resumes from the last turn that you saw."
_CHAT_KEYS = {"ctrl-t": "Ctrl-T", "f12": "F12"}


class LoginApp(App):
    """Its homes are relative to the player's folder, so that no screen shows a server's path."""

    quota: Quota

    def __init__(
        self, server: ServerFolder, name: str, gateway: GatewayLink, *, unicode: bool
    ) -> None:
        super().__init__(MAIN, unicode=unicode)
        self.server, self.name, self.gateway = server, name, gateway
        self.name_is_fixed = True
        self.results, self.dailies = Results(server), Dailies(server)
        self.day = ""  # Of the daily in play, until its last page is closed.
        self.notices: list[str] = []  # For the lobby to show.
        self.has_claim = False
        self._playing: Slot | None = None
        self._headline = ""
        self.content: tuple[str, ...] = ()  # The server's own, for new solo games.
        self.chat, self.news = Chat(Blocks(server, name), gateway), LobbyNews(self.dailies, name)
        self._chat_note = ChatNote(self.chat)

    @property
    def solo_homes(self) -> tuple[Path, ...]:
        return MAIN, DAILY

    def read_bones(self, rng: Rng) -> Iterable[Data]:
        return read_everyones_bones(self.server, rng)

    @property
    def macro_path(self) -> Path:
        """One file serves all the account's homes."""
        return MACROS

    def check_room(self) -> None:
        self.quota.check_room()

    def give_way(self) -> None:
        self.gateway.give_way()

    def collect(self) -> None:
        """Bring the score tables and the server's logs up with this account's files."""
        self.results.collect(self.name)
        self._update_logs()

    def _update_logs(self) -> None:
        """A fault here must not stop the game. The next update makes up for it."""
        try:
            update_logs(self.server, self.name)
        except UserError as error:
            self.gateway.send(m.Note(f"could not add to the server's logs: {error}"))

    def claim(self, home: Path, begin: Callable[[], object]) -> None:
        """Take this account's games from any other login, and then begin one."""
        if self.chat.warning:
            del self.screens[1:]
            self.notices = ["No game can be opened until the server is back."]
            return
        self.chat.load_blocks()
        hide_seeds(home, finished_too=home in (DAILY, home_for(RESTORABLE)))
        self.gateway.send(m.Claim())
        self.has_claim, self.home, self.notices = True, home, []
        self.gateway.expect(m.Granted)
        begin()

    def resume(self) -> bool:
        """Open the claimed home's game, if it has one. It may be from before a renaming."""
        names = saved_names(self.home) or [game_paths.name for game_paths in lost_games(self.home)]
        if names:
            enter_game(self, names[0], None)
        return bool(names)

    def press(self, key: Key) -> None:
        self.give_way()
        if key in _CHAT_KEYS and self._opens_chat(key):
            self.open_chat()
        else:
            super().press(key)
            self.report()

    def _opens_chat(self, key: Key) -> bool:
        """Not if the screen could want the key, or the player has given it a meaning."""
        top = self.screens[-1] if self.screens else None
        if top is None or top.takes_text or top.takes_function_keys:
            return False
        is_bound = any(bound == key for _, bound in self.options.keys)
        return not is_bound and not any(screen.has_macro(key) for screen in self.screens)

    def open_chat(self) -> None:
        is_hidden = self.has_claim or self.options.screen_reader  # Or lines would be read twice.
        self.push(ChatPanel(self, self.chat, None if is_hidden else self.screens[-1]))

    def draw(self) -> Console:
        console = super().draw()
        if self.chat.is_quiet or not self.screens or self._is_chatting:
            return console
        if len(self.screens) == 1:  # The lobby has a pane for chat, which may be too small.
            draw_banner(console, self.chat.announcements())
        else:
            names = (name for key, name in _CHAT_KEYS.items() if self._opens_chat(key))
            self._chat_note.draw(console, next(names, ""), is_spoken=self.options.screen_reader)
        return console

    def draw_for_watchers(self) -> Console:
        """Without chat: they have their own, and the player's commands are private."""
        panel = [self.screens.pop()] if self._is_chatting else []
        try:
            return super().draw()
        finally:
            self.screens += panel

    @property
    def _is_chatting(self) -> bool:
        return isinstance(self.screens[-1], ChatPanel)

    def quit(self) -> None:
        if self.has_claim:
            self.notices = ["Your game is saved."] if self.save_and_leave() else []
        else:
            super().quit()

    def save_and_leave(self) -> bool:
        """Go back to the lobby. Returns whether there was a game to save."""
        slot, self.slot = self.slot, None
        del self.screens[1:]
        if slot:
            slot.save()
            self.gateway.send(m.Note(f"saved at turn {slot.game.turn}"))
        return slot is not None

    def report(self) -> None:
        """Keep the gateway and the score table up with the game."""
        if not self.has_claim:
            return
        if self.slot:
            if self._playing not in (None, self.slot):  # A restore has ended the one before.
                self.collect()
            if self.home == DAILY and self._playing is not self.slot:
                seed = self.slot.game.setup.seed
                self.dailies.note_try(self.name, seed)  # A backup's database may lack it.
                self.day = self.dailies.day_of(seed) or ""
            if self._playing is not self.slot:
                self._playing, self.slot.on_milestones = self.slot, self._tell_milestones
                self._update_logs()
        elif self._playing:
            ended, self._playing = self._playing.record, None
            if ended:
                points = ended.get("sc", "no")  # A restored campaign is not ranked.
                self.gateway.send(m.Note(f"finished with {points} points: {ended['tmsg']}"))
                self.gateway.send(ending_deed(self.name, ended, self.day))
            self.collect()
        if len(self.screens) <= 1:
            self.has_claim, self._headline, self.home, self.day = False, "", MAIN, ""
            self.gateway.send(m.Release())

    def report_standing(self) -> bool:
        """For the list of games. Returns whether the game is new, or at a new level or place."""
        if not self.slot or (headline := self.slot.game.headline) == self._headline:
            return False
        self._headline = headline
        self.gateway.send(_playing(self.slot.game, self.day))
        return True

    def _tell_milestones(self, milestones: Iterable[tuple[str, str]]) -> None:
        self._update_logs()
        for kind, words in milestones:
            if kind not in MINOR_MILESTONES:
                self.gateway.send(milestone_deed(self.name, words, self.day))

    def recover(self, error: Exception, details: str) -> None:
        """Go back to the lobby after an error, without saving: only the files can be trusted."""
        is_crash, had_game = not isinstance(error, UserError), self.slot or self._playing
        self.gateway.send(m.Note(f"crashed:\n{details}" if is_crash else f"was stopped: {error}"))
        if self.slot and is_crash:
            with suppress(UserError):
                self.gateway.send(m.Note(f"has a crash report: {self.slot.report_crash(details)}"))
        # The next resume plays the journal. A snapshot now might keep what is wrong.
        self.release_game()
        del self.screens[1:]
        if not self.has_claim:
            self.gateway.send(m.Watch(None))  # Or the lobby might show a watched game's chat.
        self.report()
        problem = "The game has crashed" if is_crash else self._without_paths(error)
        comfort = _REASSURANCE if had_game else ""
        self.push(Page(self, "Something went wrong", [(f"{problem}.", "yellow"), comfort]))

    def release_game(self) -> None:
        """Free its lock and close its files, without saving."""
        for slot in filter(None, (self.slot, self._playing)):
            slot.release()
        self.slot = self._playing = None

    def _without_paths(self, error: Exception) -> str:
        text = str(error).replace(f"{self.server.players}/", "")
        return text if isinstance(error, FileError) else sentence(text)


def _playing(game: Playable, day: str) -> m.Playing:
    fields, mode = game.standing(), game.setup.mode
    who = f"{fields['race']} {fields['cls']}" if mode == SOLO else f"{title_of(mode)} party"
    return m.Playing(who, fields["xl"], fields["place"], day)
