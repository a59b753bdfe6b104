"""The message of the day, which heads the lobby."""

from crawl_py.server.database import execute
from crawl_py.server.folder import ServerFolder


def read_motd(server: ServerFolder) -> str:
    rows = execute(server, "SELECT value FROM settings WHERE name = 'motd'")
    return str(rows[0][0]) if rows else ""


def set_motd(server: ServerFolder, text: str) -> None:
    execute(server, "INSERT OR REPLACE INTO settings VALUES ('motd', ?)", text)
