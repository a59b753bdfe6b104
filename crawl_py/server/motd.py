"""The message of the day, which heads the lobby."""

from crawl_py.server.database import execute
from crawl_py.server.site import Site


def read_motd(site: Site) -> str:
    rows = execute(site, "SELECT value FROM settings WHERE name = 'motd'")
    return str(rows[0][0]) if rows else ""


def set_motd(site: Site, text: str) -> None:
    execute(site, "INSERT OR REPLACE INTO settings VALUES ('motd', ?)", text)
