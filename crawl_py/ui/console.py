"""tcod's console, with quick ways to its size and its cells."""

from typing import Any

import numpy as np
import tcod.console
from numpy.typing import NDArray

Words = NDArray[np.uint32]


class Console(tcod.console.Console):
    """A frame asks for these dozens of times, and tcod's own properties call into C at each."""

    def __init__(self, width: int, height: int, *, buffer: NDArray[Any] | None = None) -> None:
        super().__init__(width, height, buffer=buffer)
        self.size = width, height
        # Each cell's character, fg and bg, as `words[y, x]`. Ten times quicker than `rgba`.
        self.words: Words = self.rgba.view(np.uint32).reshape(height, width, 3)
        self.flat_words = self.words.reshape(-1).data  # For setting a few without numpy.
        self.flat_bytes = self.flat_words.cast("B")  # Copying text in is quicker than `print`.
