"""Options, from `key = value` lines under DCSS's names."""

from crawl_py.ui.options.reading import parse_options, read_options
from crawl_py.ui.options.settings import Options

__all__ = ["Options", "parse_options", "read_options"]
