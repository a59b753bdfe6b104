"""Ids, names and a little English."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from crawl_py.core.errors import FileError, UserError

NAME_LIMIT = 20
_NAME = re.compile(rf"[A-Za-z0-9_-]{{1,{NAME_LIMIT}}}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)

# A name's grammar is read from its spelling, so content need not state it.
_DETERMINERS = ("a", "an", "the", "his", "her", "its", "their", "your", "my", "our", "some")
_TITLE = "Hellspider"  # The only proper name that is given "the". Saves hold it without.
_QUALIFIER = re.compile(r"(?<=.)(,| (of|to|in|on|with|from|the) | \()")
_UNCOUNTED = frozenset({
    "acid", "air", "armour", "blood", "bread", "breath", "darkness", "distortion", "drowning",
    "dust", "fire", "flame", "fog", "frost", "gas", "gloom", "gold", "grass", "ground", "haze",
    "ice", "lava", "lightning", "mail", "miasma", "mist", "mud", "poison", "sand", "silk", "smoke",
    "snow", "steam", "surf", "water",
})  # fmt: skip
_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_SINGULAR_ENDINGS = ("ss", "us", "is", "as", "os", "clops", "atops", "lens", "species")
_ENDINGS_BEFORE_ES = ("s", "x", "z", "ch", "sh")
_VOWEL_SOUND = (  # Compiled at its first use, which is after the start.
    r"[AEFHILMNORSX][A-Z]*(?![^ -])"  # Spelt out: an XP roll.
    r"|(?i:x-|8|1[18](?!\d)|h(our|eir|onest|onou?r)"
    r"|(?!eu|ewe|once|one\b|uni(?![dmn])|u[bfkrstv][aeiou])[aeiou])"
)
_PLURALS = (
    (r"(fish|sheep|deer|moose|folk|spawn|djinn|species)", r"\1"),
    (r"(human|shaman|caiman|talisman)", r"\1s"),
    (r"man", "men"),
    (r"child", "children"),
    (r"\box", "oxen"),
    (r"(m|(?<!b)l)ouse", r"\1ice"),
    (r"(t|f|\bg)oo(th|t|se)", r"\1ee\2"),
    (r"(kni|wi|el|wol|al|thie|lea|dwar|hoo|sta(?=ff))f[fe]?", r"\1ves"),
    (r"cyclops", "cyclopes"),
    (r"(fung|cact|mag|incub|succub|homuncul)us", r"\1i"),
    (r"(larv|pup)a", r"\1ae"),
    (r"(her|ech|volcan|potat|mosquit|tornad)o", r"\1oes"),
    (r"(arch|stomach)(?<!\barch)", r"\1s"),
    (r"([^aeiou])y", r"\1ies"),
)


def to_id(text: str) -> str:
    """Ids ignore case, and take spaces or underscores for hyphens."""
    return "-".join(text.lower().replace("_", " ").split())


def title_from(id_: str) -> str:
    """`long-blades` is Long Blades."""
    return id_.replace("-", " ").title()


def _tag_of(kind: type) -> str:
    """The name that a class goes by in files: `TakeStairs` is `take-stairs`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower()


tag_of: Callable[[type], str] = cache(_tag_of)  # As a decorator, mypy would refuse it classes.


def is_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def checked_name(text: str) -> str:
    """A character's name becomes a file name and reaches screens, so it is kept plain."""
    if not is_name(text):
        raise UserError(f"bad name {text!r}: use 1 to {NAME_LIMIT} of A-Z, a-z, 0-9, - and _")
    return text


def is_windows_device(name: str) -> bool:
    """Windows can hold no file or folder of such a name, whatever its suffix."""
    return _WINDOWS_DEVICE.fullmatch(name) is not None


def checked_new_name(text: str) -> str:
    """For a name not yet in use. It is refused on every system, so that a home can be moved."""
    if is_windows_device(checked_name(text)):
        raise UserError(f"the name {text} is reserved: Windows allows no such file. Choose another")
    return text


@lru_cache(maxsize=1024)
def _parts(noun: str) -> tuple[str, str, str]:
    """What comes before the word that says what a thing is, that word, and what follows it."""
    tail = _QUALIFIER.search(noun)
    end = tail.start() if tail else len(noun)
    start = noun.rfind(" ", 0, end) + 1
    return noun[:start], noun[start:end], noun[end:]


def _determiner(noun: str) -> str:
    first, _, rest = noun.partition(" ")
    return first.lower() if rest and first.lower() in _DETERMINERS else ""


def _is_proper(noun: str) -> bool:
    """`Prince Ribbit` and `Bolt of Fire` are, but not `Nemean lion` or `scroll of Sleep`."""
    return noun[:1].isupper() and _parts(noun)[1][:1].isupper()


def is_personal(noun: str) -> bool:
    """Whether it is somebody's or something's own name, and so takes no article."""
    return _is_proper(noun) and not _determiner(noun) and not noun.endswith(_TITLE)


@lru_cache(maxsize=256)
def is_plural(noun: str) -> bool:
    """`felt slippers`. An ending that could be either, as in `rhinoceros`, counts as singular."""
    head = _parts(noun)[1]
    return head.endswith("s") and not head.endswith(_SINGULAR_ENDINGS) and not _is_proper(noun)


@lru_cache(maxsize=256)
def a(noun: str) -> str:
    """`an orc`, `a one-headed hydra`, `lava`, `Grudda`, `the Hellspider`, `her spit`."""
    if _determiner(noun) or is_plural(noun) or _parts(noun)[1] in _UNCOUNTED:
        return noun
    if _is_proper(noun):
        return the(noun)
    unaccented = unicodedata.normalize("NFD", noun)
    return f"{'an' if re.match(_VOWEL_SOUND, unaccented) else 'a'} {noun}"


@lru_cache(maxsize=256)
def the(noun: str) -> str:
    """`the orc`, `Grudda`, `Magic Dart`, `her spit`."""
    if _determiner(noun) in ("a", "an"):
        return f"the {bare(noun)}"
    return noun if _determiner(noun) or is_personal(noun) else f"the {noun}"


def your(noun: str) -> str:
    """`your orc`, but `Grudda`."""
    return the(noun) if _is_proper(noun) else f"your {bare(noun)}"


def bare(noun: str) -> str:
    """Without any article of its own, so that a number or an adjective can go before it."""
    return noun.partition(" ")[2] if _determiner(noun) else noun


def possessive(noun: str) -> str:
    return f"{noun}'" if is_plural(noun) else f"{noun}'s"


@lru_cache(maxsize=256)  # It tries a dozen patterns, and a crowd is named in every frame.
def plural(noun: str) -> str:
    if is_plural(noun):
        return bare(noun)
    before, head, after = _parts(bare(noun))
    for ending, replacement in () if _is_proper(noun) else _PLURALS:
        if (changed := re.subn(f"{ending}$", replacement, head))[1]:
            return before + changed[0] + after
    return f"{before}{head}{'es' if head.endswith(_ENDINGS_BEFORE_ES) else 's'}{after}"


@lru_cache(maxsize=256)
def third_person(verb: str) -> str:
    """`hits`, `slashes`, `pries`, `is`, `lashes out at`."""
    first, space, rest = verb.partition(" ")
    if re.search("[^aeiou]y$", first):
        return f"{first[:-1]}ies{space}{rest}"
    ending = "es" if first.endswith(_ENDINGS_BEFORE_ES) or re.search("[^o]o$", first) else "s"
    return {"are": "is", "have": "has"}.get(first, first + ending) + space + rest


def does(subject: str, verb: str) -> str:
    """`the flame hits`, `the spines hit`."""
    return f"{subject} {verb if is_plural(subject) else third_person(verb)}"


@lru_cache(maxsize=256)
def base_form(phrase: str) -> str:
    """For `you` or a plural: `hisses and takes aim` becomes `hiss and take aim`."""

    def undo(found: re.Match[str]) -> str:
        verb = {"is": "are", "has": "have"}.get(found[0])
        verb = verb or re.sub("(?<=..)ies$", "y", found[0])
        return re.sub("(?:(?<=ss|sh|ch|zz)|(?<=[xo]))es$|s$", "", verb)

    return re.sub(r"(?:^|(?<= and ))[a-z]+s\b", undo, phrase)


def counted(count: int | str, noun: str) -> str:
    """The count may be a range, such as `3-5`."""
    return f"{count} {bare(noun) if str(count) == '1' else plural(noun)}"


def listed(parts: Iterable[str]) -> str:
    *most, last = parts
    return f"{', '.join(most)} and {last}" if most else last


def in_words(count: int) -> str:
    """`two`, but `13`."""
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def tallied(nouns: Iterable[str], *, articles: bool = True, spelt: bool = False) -> list[str]:
    """`orc, orc, rat` becomes `2 orcs, a rat`; or if `spelt`, `two orcs, a rat`."""
    number = in_words if spelt else str
    return [
        counted(number(count), noun) if count > 1 else a(noun) if articles else noun
        for noun, count in Counter(nouns).items()
    ]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def complaint(error: UserError) -> str:
    """The error as a sentence. One that starts with a file name is not capitalised."""
    return f"{error}." if isinstance(error, FileError) else f"{sentence(str(error))}."


def in_the_way(noun: str) -> str:
    return sentence(f"{does(the(noun), 'are')} in the way.")


def section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", f"{title}:", *([f"  {line}".rstrip() for line in lines] or ["  none"])]
