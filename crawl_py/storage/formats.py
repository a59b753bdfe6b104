"""What saves, journals and replays share: JSON lines that begin with a header and end in seals.

A seal is a line's last field, `crc32`. It covers every byte since the seal before, and is checked
before any of them is parsed, so that even a huge damaged file is refused at once.
"""

import base64
import codecs
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crawl_py import __version__
from crawl_py.core.errors import FileError
from crawl_py.core.plain import to_json
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.engine.playable import Data
from crawl_py.storage.migrations import current_version

_MEGABYTES = {"save": 32, "journal": 4, "replay": 64, "campaign": 64, "unlocks": 1, "bones": 1}
_OPENING = re.compile(rb'\{"format": ?"crawl-py-([a-z]{1,9})", ?"version": ?([1-9]\d{0,8}),')
_SEAL = re.compile(rb',"crc32":(\d{1,10})\}(?:\n|\Z)')
_FINISHED_LINE = re.compile(rb'\n|"crc32":\d+\}')
_RELEASE = re.compile(rb'"release":"([0-9a-z.]{1,20})"')
_MOST_UNPACKED = 32 * MEGABYTE

# What reading mangled data can raise. cattrs's errors are ExceptionGroups.
DAMAGE = (
    ArithmeticError,
    AttributeError,
    ExceptionGroup,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)


class DamagedFile(FileError):
    """It is not as it was written. A file that is only unreadable, or too new, is not this."""


class SealedLines(NamedTuple):
    """Lines under one sound seal. `end` is the offset in the file just after them."""

    text: bytes
    line: int
    end: int


def header(kind: str, mode: str) -> Data:
    version = current_version()
    return {"format": f"crawl-py-{kind}", "version": version, "release": __version__, "mode": mode}


def sealed(line: Data) -> str:
    return sealed_json(to_json(line))


def sealed_json(line: str) -> str:
    text = line[:-1]
    return f'{text},"crc32":{zlib.crc32(text.encode())}}}\n'


def packed(text: str, *, quickly: bool = False) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 1 if quickly else 6)).decode()


def unpacked(text: str) -> bytes:
    raw = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_UNPACKED)
    if len(raw) == _MOST_UNPACKED:
        raise ValueError(f"it unpacks to over {_MOST_UNPACKED // MEGABYTE} MB")
    return raw


def limit_of(kind: str) -> int:
    return _MEGABYTES[kind] * MEGABYTE


def read_stored(path: Path, kind: str) -> bytes:
    limit = limit_of(kind)
    with suppress(OSError):  # Reading it will say why.
        if path.stat().st_size > limit:
            raise DamagedFile(path, None, f"is larger than the limit of {limit // MEGABYTE} MB")
    return read_bytes(path, limit)


def as_written(raw: bytes) -> bytes:
    """Undo what another system may have done to a copy: its BOM and its line ends."""
    return raw.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\n ")


def read_whole(path: Path, kind: str) -> bytes:
    """The text of a file that is sound from end to end."""
    raw = as_written(read_stored(path, kind))
    checked_version(path, raw, kind)
    all_sealed_lines(path, raw)
    return raw


def checked_version(path: Path, raw: bytes, kind: str) -> int:
    """The version in the header, if this release can read it."""
    opening = _OPENING.match(raw)
    if opening is None or opening[1].decode() != kind:
        if to_json(header(kind, "")).encode().startswith(raw):
            raise cut_short(path)
        raise DamagedFile(path, None, f"is not a crawl-py {kind}")
    version = int(opening[2])
    if version > current_version():
        seal = _SEAL.search(raw)
        if seal and zlib.crc32(raw[: seal.start()]) == int(seal[1]):
            raise too_new(path, version)
        raise DamagedFile(path, None, f"{_newer(version)}, or is damaged: its checksum is wrong")
    return version


def sealed_lines(path: Path, raw: bytes, start: int = 0) -> Iterator[SealedLines]:
    """Raises DamagedFile on coming to a wrong seal. What follows the last is left to the caller."""
    line = raw.count(b"\n", 0, start) + 1
    for seal in _SEAL.finditer(raw, start):
        last = line + raw.count(b"\n", start, seal.start())
        if zlib.crc32(memoryview(raw)[start : seal.start()]) != int(seal[1]):
            lines = f" of lines {line} to {last}" if last > line else ""
            raise DamagedFile(path, last, f"is damaged: the checksum{lines} is wrong")
        yield SealedLines(raw[start : seal.end()], line, seal.end())
        start, line = seal.end(), last + 1


def all_sealed_lines(path: Path, raw: bytes) -> list[SealedLines]:
    found = list(sealed_lines(path, raw))
    if not found or found[-1].end != len(raw):
        raise cut_short(path)
    return found


def has_finished_line(raw: bytes, start: int) -> bool:
    """After the last sound seal, a kill leaves at most the beginning of a line."""
    return bool(_FINISHED_LINE.search(raw, start))


def cut_short(path: Path) -> DamagedFile:
    return DamagedFile(path, None, "is damaged: it is cut short or garbled")


def release_in(raw: bytes) -> str:
    found = _RELEASE.search(raw)
    return found[1].decode() if found else ""


def not_understood(path: Path, line: int | None, release: str, cause: str) -> FileError:
    """For sound data that makes no sense. A later release may add a trait within one format."""
    if (numbers := _numbers(release)) > _numbers(__version__):
        newer = f"is from a newer crawl-py ({'.'.join(map(str, numbers))}). Upgrade to open it"
        return FileError(path, None, newer)
    return DamagedFile(path, line, f"is damaged: {cause}")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", release)[:3]]


def too_new(path: Path, version: int) -> FileError:
    return FileError(path, None, f"{_newer(version)}. Upgrade to open it")


def _newer(version: int) -> str:
    return f"is from a newer crawl-py (format {version}; this one reads {current_version()})"
