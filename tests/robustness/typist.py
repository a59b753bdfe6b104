"""What is typed: any key, often one that the screen offers, the mouse, and stray bytes."""

from random import Random

from crawl_py.ui.app import App, Screen

ESC = b"\x1b"
_CURSOR = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
_NAMED = {
    **{key: f"\x1b[{final}" for key, final in _CURSOR.items()},
    **{f"shift-{key}": f"\x1b[1;2{final}" for key, final in _CURSOR.items()},
    **{f"ctrl-{chr(code + 96)}": chr(code) for code in range(1, 27)},
    "page-up": "\x1b[5~",
    "page-down": "\x1b[6~",
    "delete": "\x1b[3~",
    "shift-tab": "\x1b[Z",
    "enter": "\r",
    "tab": "\t",
    "backspace": "\x7f",
    "escape": "\x1b",
    "f1": "\x1bOP",
}
_ENDS_IT = ("ctrl-c", "ctrl-s")  # Kept rare, or no game would get far.
_KEYS = [key for key in (*map(chr, range(32, 127)), *_NAMED) if key not in _ENDS_IT]
_USUAL = [*["enter"] * 4, *["escape"] * 3, "tab", "tab", " ", "?", "down", "up", "left", "right"]
_WORDS = ["", "yes", "a", "orc", "fire", "potion", "shop", ".", "1", "2", "99", "-1", "(", "x" * 70]
_ODDITIES = [
    *(b"\x1b[200~", b"\x1b[201~", b"\x1b[200~Sy\r\x1b[201~", b"\x1b[<0;3;4M", b"\x1b[Mabc"),
    *(b"\x1b[", b"\x1bO", b"\x1b]11;rgb:0/0/0\x07", b"\x1bP", b"\x1b[99999999999~", b"\x1b[I"),
    *(b"\x00", b"\xff\xfe", b"\r\n", "é漢\u202e".encode(), b"\x1b[200~a = b\n\xff\x1b[201~"),
]
_MOUSE_CODES = [0] * 8 + [35] * 5 + [2, 2, 64, 65, 1, 32, 16, 130, 10**30]
_SIZES = [(80, 24)] * 8 + [(79, 24), (80, 23), (0, 0), (1, 1), (81, 25), (132, 43)]


def bytes_of(key: str) -> bytes:
    return _NAMED.get(key, key).encode()


def burst(rng: Random, screen: Screen) -> list[bytes]:
    """Keys that arrive together. All but the first are typed ahead, at an unseen screen."""
    roll = rng.random()
    if roll < 0.02:
        return [rng.choice([rng.choice(_ODDITIES), rng.randbytes(rng.randint(1, 8))])]
    if roll < 0.021:
        return [bytes_of(rng.choice(_ENDS_IT))]
    if roll < (0.5 if hasattr(screen, "text") else 0.025):
        return [*map(bytes_of, rng.choice(_WORDS)), b"\r"]
    offered = _offered(screen) if roll < 0.6 else []
    first = rng.choice(offered) if offered else _any_key(rng)
    ahead = [_any_key(rng) for _ in range(rng.choice((0, 0, 0, 0, 1, 2, 8)))]
    return [bytes_of(key) for key in (first, *ahead)]


def mouse_reports(rng: Random, app: App) -> list[bytes]:
    """Often on a button or beside the hero, and sometimes off the screen or in the old form."""
    width, height = app.console.width, app.console.height
    x, y = rng.randint(-1, width + 1), rng.randint(-1, height + 1)
    roll, screen = rng.random(), app.screens[-1]
    if roll < 0.35 and app.fits and (buttons := [*app.row_buttons, *screen.buttons(app.console)]):
        x, y, *_ = rng.choice(buttons)
    elif roll < 0.6:
        x, y = 16 + rng.randint(-2, 2), 8 + rng.randint(-2, 2)
    codes = [35] * rng.choice((0, 0, 1, 5)) + [rng.choice(_MOUSE_CODES)]
    if rng.random() < 0.1:
        return [b"\x1b[M" + bytes(n % 256 for n in (code + 32, x + 33, y + 33)) for code in codes]
    return [b"\x1b[<%d;%d;%dM" % (code, x + 1, y + 1) for code in codes]


def _any_key(rng: Random) -> str:
    return rng.choice(_USUAL if rng.random() < 0.3 else _KEYS)


def _offered(screen: Screen) -> list[str]:
    keys = [*getattr(screen, "bindings", ()), *getattr(screen, "actions", ())]
    entries = getattr(screen, "entries", ())
    keys += [entry.key for entry in (entries() if callable(entries) else entries)]
    return [key for key in keys if key in _KEYS]


def window_size(rng: Random) -> tuple[int, int]:
    roll = rng.random()
    if roll < 0.01:
        return 9999, 9999
    return (rng.randint(60, 200), rng.randint(18, 60)) if roll < 0.3 else rng.choice(_SIZES)
