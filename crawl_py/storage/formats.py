"""The header that every stored file begins with."""

from typing import Any

from crawl_py import __version__
from crawl_py.core.errors import FileError

VERSIONS = {"save": 1, "journal": 1, "replay": 1}

# What reading mangled data can raise. cattrs's errors are ExceptionGroups.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, ExceptionGroup)


def header(kind: str) -> dict[str, Any]:
    return {"format": f"crawl-py-{kind}", "version": VERSIONS[kind], "release": __version__}


def check_header(file: object, data: Any, kind: str) -> None:
    if not isinstance(data, dict) or data.get("format") != f"crawl-py-{kind}":
        raise FileError(str(file), None, f"is not a crawl-py {kind}")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise FileError(str(file), None, "is damaged: it has no format version")
    if version > VERSIONS[kind]:
        cause = f"is from a newer crawl-py (format {version}; this one reads {VERSIONS[kind]})"
        raise FileError(str(file), None, f"{cause}. Upgrade to open it")
