"""Check a copy of tests/files/home-of-0.1.1, once `make upgrade` has converted it.

`last-shown.json` has each game's turn and standing, as release 0.1.1 last had them in memory.
"""

import json
import sys
from pathlib import Path

from crawl_py.storage.logfile import replay_of
from crawl_py.storage.seek import ReplaySeeker
from crawl_py.storage.slot import Slot, saved_names


def check(home: Path) -> None:
    for name, shown in json.loads((home / "last-shown.json").read_text()).items():
        if shown.get("char") == "HuCo":  # A Conjurer now goes by DCSS's code.
            shown["char"] = "HuCj"
        games = []
        if name in saved_names(home):
            (slot := Slot.open(home, name)).save()
            games.append(slot.game)
        (path,) = home.glob(f"replays/{name}-*")
        seeker = ReplaySeeker(replay_of(home, {"id": path.stem}))
        seeker.seek(len(seeker))
        for game in (*games, seeker.game):
            # A field that later releases added must be empty.
            now = {key: text for key, text in game.standing().items() if text or key in shown}
            assert {"turn": game.turn} | now == shown, f"{name} is not as it was"


if __name__ == "__main__":
    check(Path(sys.argv[1]))
    print("The games and replays of 0.1.1 are as they were last shown.")
