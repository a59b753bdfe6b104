"""One run of `serve publish`. It only reads the server's files, so it is safe while people play."""

from pathlib import Path

from crawl_py.core.controls import escaped
from crawl_py.core.errors import FileError
from crawl_py.core.records import frozen
from crawl_py.core.words import counted
from crawl_py.server.folder import ServerFolder
from crawl_py.server.website.output import open_output
from crawl_py.server.website.pages import Pages
from crawl_py.server.website.public_games import public_games
from crawl_py.server.website.recordings import Allowance, Recordings, most_wanted_first


@frozen
class Report:
    summary: str
    left_alone: list[Path]


def publish(
    server: ServerFolder, folder: Path, title: str, note: str, allowance: Allowance
) -> Report:
    root, target = server.root.resolve(), folder.resolve()
    if target.is_relative_to(root) or root.is_relative_to(target):
        raise FileError(folder, None, f"overlaps {server.root}, which must stay private")
    with open_output(folder) as output:
        games = list(public_games(server))
        pages = Pages(output, escaped(title), escaped(note), games)
        recordings = Recordings(output, allowance)
        pages.write_static_files()
        for game in most_wanted_first(games):
            if game.has_page:
                pages.write_game(game, has_recording=recordings.provide(game))
        pages.write_lists()
        output.remove_unwanted()
    summary = (
        f"Published {counted(len(games), 'game')} to {folder / 'index.html'}: "
        f"{counted(output.written, 'file')} written, {output.removed} removed."
    )
    if recordings.put_off:
        summary += f" Left for a later run: {counted(recordings.put_off, 'recording')}."
    if recordings.crowded_out:
        summary += f" No room for {counted(recordings.crowded_out, 'recording')}."
    if recordings.unreadable:
        summary += f" Damaged, or not converted: {counted(recordings.unreadable, 'replay')}."
    return Report(summary, output.left_alone)
