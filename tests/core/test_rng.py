"""A stream's dump is its generator's whole state, however often it is asked for."""

import base64
import hashlib
import random
import struct

import pytest

from crawl_py.core.rng import Rng


@pytest.mark.parametrize("draws", [1, 5, 311, 312, 313])
def test_each_dump_is_the_state_of_pythons_own_generator(draws):
    stream = Rng(7, "play")
    source = random.Random(int.from_bytes(hashlib.sha256(b"7/play").digest()))
    for _ in range(700 // draws + 2):
        assert struct.unpack("<625I", base64.b64decode(stream.dump())) == source.getstate()[1]
        for _ in range(draws):
            assert stream.below(100) == int(source.random() * 100)


def test_a_restored_or_copied_stream_goes_on_dumping_as_its_original_does():
    stream = Rng(7)
    stream.below(9)
    streams = [stream, stream.copy(), Rng.restore(stream.dump())]
    for _ in range(320):
        assert len({(each.below(9), each.dump()) for each in streams}) == 1
