"""Keys are strings: a character, or a name such as `enter`, `shift-up` or `ctrl-s`."""

from crawl_py.geometry.point import COMPASS

Key = str

# For each direction: its vi key, its keypad digit and its cursor key.
_DIRECTION_KEYS = {
    "n": ("k", "8", "up"),
    "s": ("j", "2", "down"),
    "w": ("h", "4", "left"),
    "e": ("l", "6", "right"),
    "nw": ("y", "7", "home"),
    "ne": ("u", "9", "page-up"),
    "sw": ("b", "1", "end"),
    "se": ("n", "3", "page-down"),
}

STEPS = {key: COMPASS[way] for way, keys in _DIRECTION_KEYS.items() for key in keys}
STEP_KEYS = {COMPASS[way]: keys[0] for way, keys in _DIRECTION_KEYS.items()}
RUNS = {
    key: COMPASS[way]
    for way, (letter, _, cursor) in _DIRECTION_KEYS.items()
    for key in (letter.upper(), f"shift-{cursor}")
}
DISMISS = (" ", "enter", "escape")
PASTE = "paste:"  # Followed by pasted text, which only a text field is given.
MACRO = "macro:"  # Followed by a key that has a macro.
FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))
NOTHING = "nothing"  # What a key stands for once it has been unbound.
