"""DCSS's names for commands. To bind a key to one is to make it stand for the default key."""

import re
from collections.abc import Mapping
from typing import Literal

from crawl_py.ui.keys import NOTHING, Key

Context = Literal["game", "target", "map"]

DIRECTION_KEYS = {
    "LEFT": "h", "DOWN": "j", "UP": "k", "RIGHT": "l",
    "UP_LEFT": "y", "UP_RIGHT": "u", "DOWN_LEFT": "b", "DOWN_RIGHT": "n",
}  # fmt: skip


def _directions(step: str, stride: str) -> dict[str, Key]:
    steps = {f"{step}{way}": key for way, key in DIRECTION_KEYS.items()}
    return steps | {f"{stride}{way}": key.upper() for way, key in DIRECTION_KEYS.items()}


# The solo game's main screen. Its names lie here, and not with its bindings, because every mode
# reads the rc file and lists the commands in it that we lack.
GAME_COMMANDS = {
    **_directions("MOVE_", "RUN_"),
    **{f"SAFE_MOVE_{way}": f"safe-{key}" for way, key in DIRECTION_KEYS.items()},
    "WAIT": ".", "REST": "5", "EXPLORE": "o", "GO_UPSTAIRS": "<", "GO_DOWNSTAIRS": ">",
    "INTERLEVEL_TRAVEL": "G", "OPEN_DOOR": "O", "CLOSE_DOOR": "C", "AUTOFIGHT": "tab",
    "CAST_SPELL": "z", "FORCE_CAST_SPELL": "Z", "AUTOFIRE": "p", "FIRE": "f", "PRIMARY_ATTACK": "v",
    "THROW_ITEM_NO_QUIVER": "F", "QUIVER_ITEM": "Q", "CYCLE_QUIVER_BACKWARD": "(",
    "CYCLE_QUIVER_FORWARD": ")", "USE_ABILITY": "a", "SHOUT": "t", "PREV_CMD_AGAIN": "`",
    "SAVE_GAME": "S", "SAVE_GAME_NOW": "ctrl-s", "QUIT": "ctrl-q", "SUSPEND_GAME": "ctrl-z",
    "RESISTS_SCREEN": "%", "DISPLAY_CHARACTER_STATUS": "@", "DISPLAY_MUTATIONS": "A",
    "DISPLAY_SPELLS": "I", "MEMORISE_SPELL": "M", "DISPLAY_SKILLS": "m", "DISPLAY_RELIGION": "^",
    "DISPLAY_RUNES": "}", "DISPLAY_LEDGER": "E", "REPLAY_MESSAGES": "ctrl-p", "CHARACTER_DUMP": "#",
    "MAKE_NOTE": ":", "ANNOTATE_LEVEL": "!", "LOOK_AROUND": "x", "DISPLAY_MAP": "X",
    "FULL_VIEW": "ctrl-x", "INSPECT_FLOOR": ";", "SEARCH_STASHES": "ctrl-f",
    "DISPLAY_OVERMAP": "ctrl-o", "LIST_GOLD": "$", "DISPLAY_COMMANDS": "?",
    "DISPLAY_INVENTORY": "i", "PICKUP": "g", "DROP": "d", "QUAFF": "q", "READ": "r", "EVOKE": "V",
    "ZAP_WAND": "V", "EQUIP": "e", "UNEQUIP": "c", "WIELD_WEAPON": "w", "WEAPON_SWAP": "'",
    "WEAR_ARMOUR": "W", "REMOVE_ARMOUR": "T", "LIST_ARMOUR": "[", "WEAR_JEWELLERY": "P",
    "REMOVE_JEWELLERY": "R", "LIST_JEWELLERY": '"', "ADJUST_INVENTORY": "=",
    "DISPLAY_KNOWN_OBJECTS": "\\", "TOGGLE_AUTOPICKUP": "ctrl-a", "SAFE_WAIT": "safe-.",
    "REDRAW_SCREEN": "ctrl-r", "INSCRIBE_ITEM": "{", "FIX_WAYPOINT": "ctrl-w", "MACRO_MENU": "~",
    "MACRO_ADD": "ctrl-d", "DISPLAY_REFINEMENTS": "+", "TOGGLE_HINTS": "&",
}  # fmt: skip
_TARGET = {
    **_directions("", "DIR_"),
    "CANCEL": "escape", "DESCRIBE": "v", "SELECT": "enter", "SELECT_ENDPOINT": ".",
    "MAYBE_PREV_TARGET": "f", "PREV_TARGET": "f", "CYCLE_FORWARD": "+", "CYCLE_BACK": "-",
    "OBJ_CYCLE_FORWARD": "*", "OBJ_CYCLE_BACK": "/", "FIND_UPSTAIR": "<", "FIND_DOWNSTAIR": ">",
    "FIND_ALTAR": "_", "FIND_TRAP": "^",
}  # fmt: skip
_MAP = {
    **_directions("MOVE_", "JUMP_"),
    "EXIT_MAP": "escape", "GOTO_TARGET": ".", "GOTO_LEVEL": "G", "DESCRIBE": "v",
    "EXCLUDE_AREA": "e", "CLEAR_EXCLUDES": "ctrl-e", "FIND_EXCLUDED": "E", "FIND_UPSTAIR": "<",
    "FIND_DOWNSTAIR": ">", "FIND_YOU": "@", "FIND_ALTAR": "_", "FIND_TRAP": "^",
    "FIND_STASH": "I", "FIND_STASH_REVERSE": "O", "PREV_LEVEL": "[", "NEXT_LEVEL": "]",
    "ADD_WAYPOINT": "ctrl-w", "FIND_WAYPOINT": "W",
}  # fmt: skip
_UNBINDING = {"NO_CMD_DEFAULT": NOTHING, "NO_CMD": NOTHING}
_BY_PREFIX = {"CMD_": GAME_COMMANDS | _UNBINDING, "CMD_TARGET_": _TARGET, "CMD_MAP_": _MAP}
COMMANDS: Mapping[str, Key] = {
    prefix + name: key for prefix, table in _BY_PREFIX.items() for name, key in table.items()
}

_NAMED_KEYS = {
    "^i": "tab", "^m": "enter", "^h": "backspace", "tab": "tab", "enter": "enter",
    "space": " ", "backspace": "backspace", "delete": "delete", "home": "home", "end": "end",
    "up": "up", "down": "down", "left": "left", "right": "right", "pgup": "page-up",
    "pgdn": "page-down",
}  # fmt: skip


def context_of(command: str) -> Context | None:
    """None for the parts of DCSS that have no counterpart here."""
    if command.startswith(("CMD_MENU_", "CMD_DOLL_")):
        return None
    if command.startswith("CMD_TARGET_"):
        return "target"
    return "map" if command.startswith("CMD_MAP_") else "game"


def key_named(text: str) -> Key | None:
    """What stands between bindkey's brackets. Ctrl-C stays the way out, and Ctrl-J is Enter."""
    if len(text) == 1:
        return text if text.isprintable() else None
    if code := re.fullmatch(r"\\\{([0-9]{1,3})\}", text):
        number = int(code[1])
        return key_named(chr(number) if number >= 32 else f"^{chr(number + 64)}")
    name = text.lower()
    if name in _NAMED_KEYS:
        return _NAMED_KEYS[name]
    is_control = len(name) == 2 and name[0] == "^" and "a" <= name[1] <= "z"
    return f"ctrl-{name[1]}" if is_control and name not in ("^c", "^j") else None
