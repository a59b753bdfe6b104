"""Options, from `key = value` lines under DCSS's names."""

from crawl_py.ui.options.settings import Options

__all__ = ["Options"]
