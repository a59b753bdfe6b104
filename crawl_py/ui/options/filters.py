"""A player's regular expressions, and the list options made of them, for messages and items."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self

from attrs import field

from crawl_py.content.items import ItemKind
from crawl_py.core.records import frozen
from crawl_py.core.words import a
from crawl_py.engine.log import Message

_MOST_BYTES = 1 << 17
LOW_HEALTH = "* * * LOW HEALTH * * *"
# A filter also matches DCSS's wording of these messages.
_IN_DCSS = {LOW_HEALTH: "* * * LOW HITPOINT WARNING * * *"}

_SIGHTING = re.compile(r"comes? into view")
# Every wound has the tone of danger, but DCSS keeps that channel for serious threats.
_THREAT = re.compile(r"LOW HEALTH|marked cells|health for good")
_CHANNELS: Mapping[str, Callable[[Message], object]] = {
    "any": lambda message: True,
    "danger": lambda message: message.tone == "danger" and _THREAT.search(message.text),
    "warning": lambda message: message.tone == "warning" and not _SIGHTING.search(message.text),
    "monster_warning": lambda message: _SIGHTING.search(message.text),
}
_CHANNELS_WE_LACK = re.compile(
    r"plain|prompt|god|pray|duration|food|recovery|talk|talk_visual|visual|timed_portal|sound"
    r"|intrinsic_gain|mutation|spell|monster_(spell|enchant|damage|target|timeout)|banishment"
    r"|friend_(spell|enchant|action)|rotten_meat|equipment|floor|multiturn|examine(_filter)?"
    r"|diagnostic|error|tutorial|orb|hell_effect|dgl_message|decor_flavour"
)
# What DCSS lets an autopickup exception ask about an item, and crawl-py does not.
_UNSEEN = re.compile(
    r"\w+_item|\(\w+(\|\w+)*\)_item|forbidden|artefact|equipped|melded|cursed|runed|glowing"
    r"|flaming|freezing|electrocution|distortion",
    re.IGNORECASE,
)


@frozen
class Pattern:
    """RE2 matches in linear time, so none can hang the game."""

    source: str
    _search: Callable[[str], object] = field(eq=False, repr=False)

    @classmethod
    def of(cls, source: str) -> Self:
        """Case is ignored. Raises ValueError for what RE2 cannot read, look-arounds included."""
        import re2  # type: ignore[import-untyped]  # 1.5 MiB, and most players have no pattern.

        settings = re2.Options()
        settings.case_sensitive = settings.log_errors = False
        settings.never_capture, settings.max_mem = True, _MOST_BYTES
        try:
            return cls(source, re2.compile(source, settings).search)
        except re2.error as error:
            raise ValueError(f"RE2 cannot use the pattern {source[:40]}") from error

    def finds(self, text: str) -> bool:
        return self._search(text) is not None


@frozen
class MessageFilter:
    """`wanted` is false for the messages that `runrest_ignore_message` lets pass."""

    pattern: Pattern
    channel: str = "any"
    wanted: bool = True

    @classmethod
    def of(cls, text: str, wanted: bool = True) -> Self:
        """What comes before a colon is part of the pattern, unless it is one of DCSS's channels."""
        channel, colon, rest = text.partition(":")
        if colon and channel in _CHANNELS:
            return cls(Pattern.of(rest.strip()), channel, wanted)
        if colon and _CHANNELS_WE_LACK.fullmatch(channel):
            raise ValueError(f"crawl-py has no channel {channel}")
        return cls(Pattern.of(text), wanted=wanted)

    def finds(self, message: Message) -> bool:
        wordings = message.text, *message.wordings, _IN_DCSS.get(message.text)
        is_on_channel = _CHANNELS[self.channel](message)
        return bool(is_on_channel) and any(map(self.pattern.finds, filter(None, wordings)))


def finds_any(filters: Sequence[MessageFilter], messages: Iterable[Message]) -> bool:
    """For each message, the first filter that finds it decides."""
    return bool(filters) and any(
        next((each.wanted for each in filters if each.finds(message)), False)
        for message in messages
    )


@frozen
class PickupRule:
    pattern: Pattern
    wanted: bool

    @classmethod
    def of(cls, text: str) -> Self:
        source = text[1:] if text[0] in "<>" else text
        if not source:
            raise ValueError(f"no pattern follows {text}")
        return cls(Pattern.of(source), wanted=text[0] == "<")

    @property
    def unseen(self) -> str:
        """A word of the pattern that only DCSS can match, such as `artefact`; or nothing."""
        found = _UNSEEN.search(self.pattern.source[:200])
        return found[0] if found else ""

    def finds(self, kind: ItemKind) -> bool:
        """DCSS puts whether the kind is known, and its category, before its name."""
        prefixes = f"{'unidentified' if kind.is_disguise else 'identified'} {kind.category}"
        return any(map(self.pattern.finds, (kind.name, a(kind.name), f"{prefixes} {kind.name}")))
