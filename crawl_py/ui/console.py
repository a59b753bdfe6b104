"""tcod's console, with quick ways to its size and its cells."""

from functools import cached_property

import numpy as np
import tcod.console
from numpy.typing import NDArray

Words = NDArray[np.uint32]


class Console(tcod.console.Console):
    """A frame asks for these dozens of times, and tcod's own properties call into C at each."""

    @cached_property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @cached_property
    def words(self) -> Words:
        """Each cell's character, fg and bg, as `words[y, x]`. Ten times quicker than `rgba`."""
        return self.rgba.view(np.uint32).reshape(self.height, self.width, 3)

    @cached_property
    def flat_words(self) -> memoryview:
        """The same in one row, for setting a few without numpy."""
        return self.words.reshape(-1).data

    @cached_property
    def flat_bytes(self) -> memoryview:
        """The same as bytes. Copying text into them is several times quicker than `print`."""
        return self.flat_words.cast("B")
