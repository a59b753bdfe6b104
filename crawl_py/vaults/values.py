"""Parsing a directive's value: depth ranges, odds, weighted choices and substitutions."""

import re
from collections.abc import Callable

from crawl_py.core.leniency import is_strict
from crawl_py.core.words import to_id
from crawl_py.vaults import model

CERTAIN = 10_000
_MOST_CHOICES = 250

_RANGE = re.compile(
    r"(?P<denies>!)?(?:(?P<branch>[A-Za-z][A-Za-z_-]*)(?::(?=.)|$))?"
    r"(?:\*|(?P<end>\$)(?:-(?P<above>[0-9]{1,2}))?"
    r"|(?P<first>[0-9]{1,3})(?P<onward>-(?:(?P<last>[0-9]{1,3})|\$)?)?)?"
)
_WEIGHT = re.compile(r"(?:w|weight):(.*)")
_DEAL = re.compile(r"([0-9]{1,4}|\*)\s*([=:])(.*)")
_ODDS = re.compile(r"([^,()]*)(?:\(([^()]*)\)\s*)?(?:,|$)")


class Misread(ValueError):
    """`fragment` is the text at fault, by which the caller finds the line."""

    def __init__(self, cause: str, fragment: str = "") -> None:
        super().__init__(cause)
        self.fragment = fragment


def parts(value: str, separator: str = ",") -> list[str]:
    return [part.strip() for part in value.split(separator) if part.strip()]


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Misread(f"expected a whole number, not {text!r}", text)
    return int(text)


def depth_ranges(value: str) -> tuple[model.DepthRange, ...]:
    return tuple(map(depth_range, parts(value)))


def depth_range(text: str) -> model.DepthRange:
    found = _RANGE.fullmatch(text)
    if not found or text == "!":
        raise Misread(f"cannot read {text!r} as a depth such as D:2-7, Lair or Nest:$", text)
    denies, branch = bool(found["denies"]), found["branch"] and to_id(found["branch"])
    if found["end"]:
        return model.DepthRange(branch, None, None, denies, int(found["above"] or 0))
    if not found["first"]:
        return model.DepthRange(branch, 1, None, denies)
    first = int(found["first"])
    last = int(found["last"]) if found["last"] else None if found["onward"] else first
    if last is not None and last < first:
        raise Misread(f"the depths {text!r} run backwards", text)
    return model.DepthRange(branch, first, last, denies)


def odds(value: str, read: Callable[[str], int]) -> list[model.Odds]:
    """A WEIGHT such as `100 (D:2-4), 20`, or a CHANCE such as `5% (Lair), 250`."""
    entries: list[tuple[str, tuple[model.DepthRange, ...]]] = []
    offset = 0
    while not entries or offset < len(value):
        if not (found := _ODDS.match(value, offset)):
            rest = value[offset:].strip()
            raise Misread(f"expected a number, then any depths in brackets, in {rest!r}", rest)
        entries.append((found[1].strip(), depth_ranges(found[2] or "")))
        offset = found.end()
    return [model.Odds(read(amount), ranges) for amount, ranges in entries]


def chance_in(text: str) -> int:
    if percent := re.fullmatch(r"([0-9]{1,3})(?:\.([0-9]{1,6}))? ?%", text):
        whole, decimals = percent.groups("")
        chance = int(whole + decimals[:2].ljust(2, "0"))  # In hundredths of a percent.
    elif re.fullmatch(r"[0-9]{1,9}", text):
        chance = int(text)
    else:
        raise Misread(f"expected a chance such as 5% or 500, not {text!r}", text)
    if chance > CERTAIN:
        raise Misread(f"a chance is at most 100% or {CERTAIN}, not {text}", text)
    return chance


def keyed(value: str) -> tuple[str, bool, str]:
    """Split `keys = rest` or `keys : rest`. The first character is a key, even if it is a sign."""
    found = re.fullmatch(r"(.[^=:]*)([=:])(.*)", value.strip(), re.DOTALL)
    if not found or not found[3].strip():
        raise Misread(f"expected glyphs, then = or :, then what they become, in {value!r}", value)
    return "".join(found[1].split()), found[2] == ":", found[3].strip()


def glyph_options(text: str) -> model.Options:
    options: list[tuple[str, int]] = []
    for token in text.split():
        if len(token) >= 3 and token[1] == ":":
            options.append((token[0], max(1, whole_number(token[2:]))))
        else:
            options += [(glyph, model.DEFAULT_WEIGHT) for glyph in token]
    if not options:
        raise Misread("expected at least one glyph to choose from")
    return _few(tuple(options))


def _few(options: model.Options) -> model.Options:
    if len(options) > _MOST_CHOICES and is_strict():
        raise Misread(f"there are more choices than the limit of {_MOST_CHOICES}")
    return options


def named_options(text: str, separator: str = "/") -> model.Options:
    """`orc / w:5 gnoll`: names, with a weight before or after each."""
    options = tuple(_weighed(part, text) for part in parts(text, separator) or [""])
    if not any(weight for _, weight in options):
        raise Misread(f"every choice in {text.strip()!r} has a weight of 0", text)
    return _few(options)


def _weighed(part: str, whole: str) -> tuple[str, int]:
    # A weight after the semicolon belongs to a monster's gear.
    head, semicolon, gear = part.partition(";")
    words = re.sub(r"\b(w|weight): +", r"\1:", head).split()
    given = [whole_number(found[1]) for word in words if (found := _WEIGHT.fullmatch(word))]
    name = " ".join(word for word in words if not _WEIGHT.fullmatch(word))
    if not name:
        raise Misread(f"a name is missing in {whole.strip()!r}", whole)
    return name + semicolon + gear.rstrip(), given[0] if given else model.DEFAULT_WEIGHT


def suffixed_options(text: str) -> model.Options:
    """`red / blue:5 / w:2 none`: as colours and subvault tags are weighed."""
    return named_options(re.sub(r"(?<!\bw)(?<!\bweight):(?=[0-9])", " w:", text))


def subst(value: str) -> model.Subst:
    glyphs, once, rest = keyed(value)
    return model.Subst(glyphs, glyph_options(rest), once)


def nsubst(value: str) -> model.NSubst:
    glyphs, _, rest = keyed(value)
    shares = parts(rest, "/")
    deals = []
    for index, share in enumerate(shares, 1):
        if found := _DEAL.fullmatch(share):
            count = None if found[1] == "*" else int(found[1])
            deals.append(model.Deal(count, glyph_options(found[3]), found[2] == ":"))
        else:
            is_last = index == len(shares)
            deals.append(model.Deal(None if is_last else 1, glyph_options(share), False))
    return model.NSubst(glyphs, tuple(deals))


def shuffle(value: str) -> model.Shuffle:
    compact = "".join(value.split())
    blocks = tuple(parts(compact, "/") if "/" in compact else compact)
    if len({len(block) for block in blocks}) != 1:
        raise Misread(f"the blocks of {value!r} must be of one length", value)
    return model.Shuffle(blocks)


def flag_names(text: str) -> list[str]:
    return re.findall(r"[^\s,/]+", text)
