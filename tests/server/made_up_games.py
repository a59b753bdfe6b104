"""Finished games that nobody played: a line in a player's logfile, and a morgue."""

from itertools import count

from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.results import Results
from crawl_py.storage import xlog

_serials = count(10_000)
HOSTILE = "<script>alert(1)</script>\x1b[2J\x9b\u202e 大きな鼠 &amp; a:b"


def add_game(server, name, score, *, won=False, story="A story.", **fields):
    if not Accounts(server).find(name):
        Accounts(server).create(name, Credential(key=f"SHA256:{name}"), "192.0.2.7")
    serial, home = next(_serials), server.folder_of(name) / "main"
    record = {
        "v": "0.3.0", "name": name, "mode": "crawl", "race": "Human", "cls": "Fighter", "xl": "9",
        "begin": "dungeon", "hellspider": "adaptive", "turn": "5000", "dur": "600", "kills": "7",
        "seed": str(serial), "sc": str(score), "ktyp": "winning" if won else "mon",
        "tmsg": "Escaped" if won else "Slain", "end": f"202500010{serial}S",
        "morgue": f"morgue-{serial}.txt", **fields, "id": f"{name}-{serial}",
    }  # fmt: skip
    (home / "morgue").mkdir(parents=True, exist_ok=True)
    (home / "morgue" / record["morgue"]).write_text(story, "utf-8")
    with (home / "logfile").open("a", encoding="utf-8") as logfile:
        logfile.write(xlog.format_line(record))
    Results(server).collect(name)
