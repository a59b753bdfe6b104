"""Content that only the fuzzer has: magic that sets a scene, or that no built-in spell works."""

from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content

PROBES = Path(__file__).parent


def with_probes(*folders: Path) -> Content:
    return load_content(PROBES, *folders)


def is_probe(name: str) -> bool:
    return name.startswith("probe-")
