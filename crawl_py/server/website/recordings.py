"""The recordings of a website. Each is drawn once, which is most of the cost of publishing."""

import base64
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from crawl_py import __version__
from crawl_py.core.errors import FileError
from crawl_py.core.records import frozen
from crawl_py.server.recording import as_asciicast, moments
from crawl_py.server.website.output import Output, stamp_of, versions_of
from crawl_py.server.website.public_games import PublicGame, best_first
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.seek import ReplaySeeker

_GZIP = 31  # zlib's `wbits` for that form, which a browser can unpack by itself.


@frozen
class Allowance:
    """No recording is begun past either limit, so the last one may go over it."""

    seconds: float  # Of drawing, in one run.
    size: int  # In bytes, of all that the site keeps.


def most_wanted_first(games: Sequence[PublicGame]) -> list[PublicGame]:
    """The latest and the best by turns, so that neither kind can crowd the other out.

    The best are every table's first, then every table's second, and so on.
    """
    counts: Counter[ScoreTable] = Counter()
    places = {}
    ranked = best_first(game for game in games if not game.day)
    for game in ranked:
        counts[game.table] += 1
        places[game.number] = counts[game.table]
    ranked.sort(key=lambda game: places[game.number])
    by_turns = chain.from_iterable(zip_longest(reversed(games), ranked))
    return list({game.number: game for game in by_turns if game}.values())


class Recordings:
    """Each is an asciicast to download, and the same packed in a script for the page's player.

    A page that is opened from a disk can load a script, but cannot fetch a file.
    """

    def __init__(self, output: Output, allowance: Allowance) -> None:
        self._output = output
        self._seconds_left, self._bytes_left = allowance.seconds, allowance.size
        self.put_off = self.crowded_out = self.unreadable = 0

    def provide(self, game: PublicGame) -> bool:
        """Returns whether the game has one now. Those that are asked for first get the room."""
        if not game.replay_parts:
            return False
        if self._bytes_left <= 0:
            self.crowded_out += 1
            return False
        output = self._output
        cast, script, failure = (f"games/{game.number}.{end}" for end in ("cast", "js", "failed"))
        stamp = stamp_of(game.record["id"], versions_of(*game.replay_parts))
        if not (output.keep(script, stamp) and output.keep(cast, stamp)):
            failure_stamp = stamp_of(stamp, __version__)
            if output.keep(failure, failure_stamp):
                self.unreadable += 1
                return False
            if self._seconds_left <= 0:
                self.put_off += 1
                return False
            if not (data := self._draw(game)):
                # Damage may lie at the end of a long game, which must not be drawn on every run.
                output.write(failure, [], failure_stamp)
                self.unreadable += 1
                return False
            output.write(cast, data, stamp)
            output.write(script, _as_script(data), stamp)
        self._bytes_left -= output.size_of(cast, script)
        return True

    def _draw(self, game: PublicGame) -> list[bytes]:
        start = time.monotonic()
        try:
            replay = game.replay()
            return list(as_asciicast(replay, moments(ReplaySeeker(replay))))
        except FileError:
            return []
        finally:
            self._seconds_left -= time.monotonic() - start


def _as_script(cast: list[bytes]) -> list[bytes]:
    packed = zlib.compress(b"".join(cast), wbits=_GZIP)
    return [b'showRecording("', base64.b64encode(packed), b'");\n']
