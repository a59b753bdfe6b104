"""The little languages inside a directive's value. The caller locates their ValueErrors."""

import re

from crawl_py.vaults.model import Deal, DepthRange, NSubst, Options, Shuffle, Subst

DEFAULT_WEIGHT = 10

_RANGE = re.compile(r"(!)?(?:([A-Za-z]+):?)?(\*|\$|(\d{1,3})(-(\d{1,3})?)?)?")
_WEIGHT = re.compile(r"(?:w|weight):(\d{1,6})")
_DEAL = re.compile(r"(\d{1,4}|\*)\s*([=:])(.*)")


def whole_number(text: str) -> int:
    if not re.fullmatch(r"\d{1,6}", text):
        raise ValueError(f"expected a whole number, not {text!r}")
    return int(text)


def depth_ranges(value: str) -> tuple[DepthRange, ...]:
    return tuple(_depth_range(part.strip()) for part in value.split(",") if part.strip())


def _depth_range(text: str) -> DepthRange:
    found = _RANGE.fullmatch(text)
    if not found or not (found[2] or found[3]):
        raise ValueError(f"cannot read {text!r} as a depth such as D:2-7, Lair or Nest:$")
    denies, branch = bool(found[1]), found[2] and found[2].lower()
    if found[3] == "$":
        return DepthRange(branch, None, None, denies)
    if not found[4]:
        return DepthRange(branch, 1, None, denies)
    last = int(found[6]) if found[6] else None if found[5] else int(found[4])
    return DepthRange(branch, int(found[4]), last, denies)


def keyed(value: str) -> tuple[str, bool, str]:
    """Split `keys = rest` or `keys : rest`. The first character is a key, even if it is a sign."""
    found = re.fullmatch(r"(.+?)([=:])(.*)", value.strip())
    if not found or not found[3].strip():
        raise ValueError(f"expected glyphs, then = or :, then what they become, in {value!r}")
    return "".join(found[1].split()), found[2] == ":", found[3].strip()


def glyph_options(text: str) -> Options:
    options: list[tuple[str, int]] = []
    for token in text.split():
        if len(token) >= 3 and token[1] == ":":
            options.append((token[0], max(1, whole_number(token[2:]))))
        else:
            options += [(glyph, DEFAULT_WEIGHT) for glyph in token]
    if not options:
        raise ValueError("expected at least one glyph to choose from")
    return tuple(options)


def named_options(text: str) -> Options:
    """`orc / w:5 gnoll`: names, with a weight before or after each."""
    options = []
    for part in text.split("/"):
        weights = [int(found[1]) for word in part.split() if (found := _WEIGHT.fullmatch(word))]
        name = " ".join(word for word in part.split() if not _WEIGHT.fullmatch(word))
        if not name:
            raise ValueError(f"a name is missing in {text.strip()!r}")
        options.append((name, max(1, weights[0]) if weights else DEFAULT_WEIGHT))
    return tuple(options)


def subst(value: str) -> Subst:
    glyphs, once, rest = keyed(value)
    return Subst(glyphs, glyph_options(rest), once)


def nsubst(value: str) -> NSubst:
    glyphs, _, rest = keyed(value)
    parts = [part.strip() for part in rest.split("/")]
    deals = []
    for index, part in enumerate(parts, 1):
        if found := _DEAL.fullmatch(part):
            count = None if found[1] == "*" else int(found[1])
            deals.append(Deal(count, glyph_options(found[3]), found[2] == ":"))
        else:
            deals.append(Deal(None if index == len(parts) else 1, glyph_options(part), False))
    return NSubst(glyphs, tuple(deals))


def shuffle(value: str) -> Shuffle:
    compact = "".join(value.split())
    blocks = tuple(compact.split("/") if "/" in compact else compact)
    if len({len(block) for block in blocks}) != 1:
        raise ValueError(f"the blocks of {value.strip()!r} must be of one length")
    return Shuffle(blocks)
