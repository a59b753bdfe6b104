"""Bytes into keys and the mouse. Sequences are read by their grammar. Unknown ones are dropped."""

import re
from encodings import utf_8

from crawl_py.frontends.mouse_reports import REPORT, UNFINISHED_REPORT, coalesced, mouse_of
from crawl_py.ui.keys import FUNCTION_KEYS, PASTE, Key
from crawl_py.ui.mouse import Mouse

ESCAPE_WAIT = 0.025
_ESCAPE_WAIT_WHILE_POINTING = 0.2  # It is then likelier to open a report than to be the key.
_SEQUENCE_WAIT = 0.5
_LONGEST_SEQUENCE = 4096
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

_SEQUENCE = re.compile(
    rb"\x1b(?:\[\[(?P<linux>[A-E])"  # The Linux console's F keys.
    rb"|\[(?!M|\[)(?P<csi>[0-?]*)[ -/]*?(?P<final>[@-~]|(?<=\[\d)\$)"  # rxvt may end on $.
    rb"|O(?P<ss3>[0-9;]*)(?P<key>[@-~])"
    rb"|[\]P_^][^\x07\x1b]*(?:\x07|\x1b\\))",  # A string, such as a terminal's reply.
    re.DOTALL,
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M.{0,2}|\[<[-0-9;]*|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^][^\x07\x1b]*\x1b?)?",
    re.DOTALL,
)
_BROKEN = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^][^\x07\x1b]*)")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_SPACES = re.compile("\r\n?|[\n\t\u2028\u2029]")
_NOT_TEXT = re.compile("[\0-\x1f\x7f-\x9f]")

_CURSOR = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_CSI = {**_CURSOR, "E": "5", "G": "5", "Z": "shift-tab"}
_CSI |= {letter.lower(): f"shift-{_CURSOR[letter]}" for letter in "ABCD"}
_TILDE = {"1": "home", "7": "home", "4": "end", "8": "end", "3": "delete"}
_TILDE |= {"5": "page-up", "6": "page-down"}
_TILDE |= zip(map(str, (*range(11, 16), *range(17, 22), 23, 24)), FUNCTION_KEYS, strict=True)
_KEYPAD = dict(zip("jkmnopqrstuvwxyX", "*+-./0123456789=", strict=True))
# PuTTY and the Linux console go by position on a VT100's keypad. xterm's F2 to F4 look the same.
_KEYPAD |= {"Q": "/", "R": "*", "S": "-", "l": "+"}
_SS3 = {**_CURSOR, **_KEYPAD, "E": "5", "M": "enter", "P": "f1"}
_SHIFTED_DIGITS = dict(zip("12346789", "BJNHLYKU", strict=True))
_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 8: "backspace", 127: "backspace", 27: "escape"}


class Keyboard:
    def __init__(self) -> None:
        self._held = b""
        self._abandoned = b""  # What `give_up` last dropped.
        self._follows_report = False  # Whether what is held came straight after a mouse report.
        self._is_pointing = False  # Whether a mouse report has come since the last key.
        self._pasting = False
        self._decoder = utf_8.IncrementalDecoder("replace")

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before calling `give_up`."""
        if self._held == b"\x1b" and not (self._pasting or self._follows_report):
            return _ESCAPE_WAIT_WHILE_POINTING if self._is_pointing else ESCAPE_WAIT
        return _SEQUENCE_WAIT if self._held else None

    def give_up(self) -> list[Key]:
        """An Esc with a long silence after it also ends a paste whose end never came."""
        lone_escape, self._abandoned, self._held = self._held == b"\x1b", self._held, b""
        if lone_escape:
            self._pasting = False
        return ["escape"] if lone_escape else []

    def feed(self, data: bytes) -> list[Key | Mouse]:
        if (key := _LONE_KEYS.get(data)) and self._is_between_keys:
            self._is_pointing = False
            return [key]
        data, self._held = self._held + self._resumed(data), b""
        data = data if self._pasting else coalesced(data)
        keys: list[Key | Mouse | None] = []
        position, report_end = 0, -1
        while position < len(data):
            if self._pasting:
                position = self._read_paste(data, position, keys)
            elif data[position] >= 128 and (found := _BEYOND_ASCII.match(data, position)):
                position = found.end()
                keys += self._text(found[0], is_whole=position < len(data))
            elif self._decoder.buffer:  # The rest of a letter never came.
                keys += self._text(b"", is_whole=True)
            elif data[position] != 27:
                keys.append(_plain_key(data[position]))
                position += 2 if data.startswith(b"\r\n", position) else 1
            elif found := REPORT.match(data, position):
                keys.append(mouse_of(found[0]))
                position = report_end = found.end()
            elif found := _SEQUENCE.match(data, position):
                self._pasting = found[0] == _PASTE_START
                keys.append(_sequence_key(found))
                position = found.end()
            elif _UNFINISHED.fullmatch(data, position):
                self._held = data[position:][:_LONGEST_SEQUENCE]
                self._follows_report = position == report_end
                break
            elif found := _BROKEN.match(data, position):
                position = found.end()
            else:
                keys.append("escape")
                position += 1
        inputs = [key for key in keys if key]
        if inputs and not self._abandoned:
            self._is_pointing = isinstance(inputs[-1], Mouse)
        return inputs

    @property
    def _is_between_keys(self) -> bool:
        return not (self._held or self._abandoned or self._pasting or self._decoder.buffer)

    def _resumed(self, data: bytes) -> bytes:
        """The rest of a mouse report is not typing, however late it comes."""
        if not (self._abandoned and data):
            return data
        whole, self._abandoned = self._abandoned + data, b""
        if whole == b"\x1b[" and self._is_pointing:  # The bracket may be a key, so it is let by.
            self._abandoned = whole
        return whole if REPORT.match(whole) or UNFINISHED_REPORT.fullmatch(whole) else data

    def _text(self, data: bytes, is_whole: bool) -> str:
        """Decode as one line. Bytes that are not UTF-8 become U+FFFD, so the loss is seen."""
        return _NOT_TEXT.sub("", _SPACES.sub(" ", self._decoder.decode(data, is_whole)))

    def _read_paste(self, data: bytes, position: int, keys: list[Key | Mouse | None]) -> int:
        """Read pasted text. A lone Ctrl-C still quits, in case the paste never ends."""
        end = data.find(_PASTE_END, position)
        self._pasting = end < 0
        if self._pasting:
            if data[position:] == b"\x03":
                keys.append("ctrl-c")
            tails = (_PASTE_END[:n] for n in range(len(_PASTE_END), 0, -1))
            self._held = next((tail for tail in tails if data.endswith(tail, position)), b"")
            end = len(data) - len(self._held)
        if text := self._text(data[position:end], is_whole=not self._pasting):
            keys.append(PASTE + text)
        return len(data) if self._pasting else end + len(_PASTE_END)


def _plain_key(byte: int) -> Key | None:
    if byte in _CONTROLS:
        return _CONTROLS[byte]
    if 1 <= byte <= 26:
        return f"ctrl-{chr(byte + 96)}"
    return chr(byte) if 32 <= byte < 127 else None


# Nearly all input is one of these bytes by itself. An Esc may begin a sequence.
_LONE_KEYS = {bytes([byte]): _plain_key(byte) for byte in range(128) if byte != 27}


def _sequence_key(found: re.Match[bytes]) -> Key | None:
    """Modifier 1 is none and 2 is Shift, as is rxvt's `$`. A key with any other is dropped."""
    if found["linux"]:
        return FUNCTION_KEYS[b"ABCDE".index(found["linux"])]
    if found["key"]:
        key, modifier = _SS3.get(found["key"].decode()), found["ss3"].decode().rpartition(";")[2]
    elif found["final"]:
        final, (number, _, modifier) = found["final"].decode(), found["csi"].decode().partition(";")
        if final in "~$":
            key = _TILDE.get(number)
        else:
            key = _CSI.get(final) if number in ("", "1") else None
        modifier = "2" if final == "$" else modifier
    else:
        return None
    if key is None or modifier not in ("", "1", "2") or (modifier == "2" and key in FUNCTION_KEYS):
        return None
    if modifier == "2" and not key.startswith("shift-"):
        return _SHIFTED_DIGITS.get(key, key) if len(key) == 1 else f"shift-{key}"
    return key
