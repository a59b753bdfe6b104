"""crawl-py: a terminal roguelike of positional magic. The public API is `crawl_py.api`."""

__version__ = "0.3.1"
