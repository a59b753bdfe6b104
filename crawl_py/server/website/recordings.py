"""The recordings of a website. Each is drawn once, which is most of the cost of publishing."""

import base64
import zlib

from crawl_py import __version__
from crawl_py.core.errors import FileError
from crawl_py.server.recording import as_asciicast, moments
from crawl_py.server.website.output import Output, stamp_of, versions_of
from crawl_py.server.website.public_games import PublicGame
from crawl_py.storage.seek import ReplaySeeker

_GZIP = 31  # zlib's `wbits` for that form, which a browser can unpack by itself.


class Recordings:
    """Each is an asciicast to download, and the same packed in a script for the page's player.

    A page that is opened from a disk can load a script, but cannot fetch a file.
    """

    def __init__(self, output: Output, most: int | None) -> None:
        self._output, self._most = output, most
        self._drawn = self.put_off = self.unreadable = 0

    def provide(self, game: PublicGame) -> bool:
        """Returns whether the game has one now."""
        if not game.replay_parts:
            return False
        cast, script, failure = (f"games/{game.number}.{end}" for end in ("cast", "js", "failed"))
        stamp = stamp_of(game.record["id"], versions_of(*game.replay_parts))
        if self._output.keep(script, stamp) and self._output.keep(cast, stamp):
            return True
        if not self._output.keep(failure, stamp_of(stamp, __version__)):
            if self._drawn == self._most:
                self.put_off += 1
                return False
            if data := self._draw(game):
                self._output.write(cast, data, stamp)
                self._output.write(script, _as_script(data), stamp)
                return True
            # Damage may lie at the end of a long game, which must not be drawn on every run.
            self._output.write(failure, [], stamp_of(stamp, __version__))
        self.unreadable += 1
        return False

    def _draw(self, game: PublicGame) -> list[bytes]:
        try:
            replay = game.replay()
            data = list(as_asciicast(replay, moments(ReplaySeeker(replay))))
        except FileError:
            return []
        self._drawn += 1
        return data


def _as_script(cast: list[bytes]) -> list[bytes]:
    packed = zlib.compress(b"".join(cast), wbits=_GZIP)
    return [b'showRecording("', base64.b64encode(packed), b'");\n']
