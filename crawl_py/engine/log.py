"""The message log."""

from typing import Literal

from attrs import field

from crawl_py.core.plain import NOT_STORED
from crawl_py.core.records import define, frozen

Tone = Literal["plain", "good", "warning", "danger", "omen"]

KEPT = 400


@frozen(slots=True)
class Message:
    text: str
    tone: Tone = "plain"
    count: int = 1
    turn: int = 0
    # What else a player's filter may know it by, such as the sentences that it joins.
    wordings: tuple[str, ...] = field(default=(), eq=False, metadata=NOT_STORED)
    # False if a count would mislead, as of a foe that comes into view: it may be another one.
    is_counted: bool = field(default=True, eq=False, metadata=NOT_STORED)

    def logged(self, count: int, turn: int) -> "Message":
        return Message(self.text, self.tone, count, turn, self.wordings, self.is_counted)

    def __str__(self) -> str:
        return self.text if self.count == 1 else f"{self.text} x{self.count}"


@define
class Log:
    messages: list[Message] = field(factory=list)
    total: int = 0  # How many there have ever been, so that a reader can keep its place.

    def add(self, message: Message, turn: int) -> None:
        if message.is_counted and self.messages and self.messages[-1].text == message.text:
            self.messages[-1] = message.logged(self.messages[-1].count + 1, turn)
        else:
            self.messages.append(message.logged(message.count, turn))
            self.total += 1
            del self.messages[:-KEPT]
