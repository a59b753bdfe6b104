"""Reading text files as people save them."""

import codecs
from pathlib import Path

from crawl_py.core.errors import FileError, os_reason

MEGABYTE = 1 << 20


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(path, None, f"cannot be read: {os_reason(error)}") from error
    if len(data) > limit:
        raise FileError(path, None, f"is larger than the limit of {limit // MEGABYTE} MB")
    return data


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """The file's text, whatever its BOM and line ends, without trailing blanks."""
    data = read_bytes(path, limit)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, line, "is not UTF-8 text; save it as UTF-8") from error
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip(" \t") for line in lines)
