"""What the environment says that a terminal can show: its colours, and Unicode."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from crawl_py.ui.theme import Colours

_FIRST_ENVIRONMENT = Path("/proc/self/environ")
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")  # Those of PEP 538.
_EIGHT_COLOURS = r"linux|ansi|pcansi|cons25|cygwin|vt525"
_NO_COLOURS = r"vt(?!525)\d+\w*|dumb"


def colours_for(environment: Mapping[str, str]) -> Colours:
    """TERM is a terminal's name and its features, as in `vte-256color`. The features decide."""
    name, *features = re.split(r"[-.+]", environment.get("TERM", "").lower())

    def has(feature: str) -> bool:
        return any(re.fullmatch(feature, each) for each in features)

    if environment.get("NO_COLOR") or has(r"m\d?|mono"):
        return "none"
    if re.fullmatch(_NO_COLOURS, name) and not has(r"\d*color"):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or has(r"direct\d*"):
        return "truecolor"
    if has("256color"):
        return "256"
    if has("16color|88color"):
        return "16"
    return "8" if has("8?color") or re.fullmatch(_EIGHT_COLOURS, name) else "256"


def has_unicode(environment: Mapping[str, str]) -> bool:
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG", "")
    return "utf8" in locale.lower().replace("-", "")


def original_environment() -> Mapping[str, str]:
    """The environment as the player set it, before Python changed a C locale to UTF-8."""
    try:
        entries = os.fsdecode(_FIRST_ENVIRONMENT.read_bytes()).split("\0")
    except OSError:
        # Such a value may be Python's or the player's, so LANG decides if there is one.
        is_doubtful = os.environ.get("LC_CTYPE") in _COERCED_LOCALES and os.environ.get("LANG")
        return {**os.environ, "LC_CTYPE": ""} if is_doubtful else os.environ
    return dict(entry.partition("=")[::2] for entry in entries)
