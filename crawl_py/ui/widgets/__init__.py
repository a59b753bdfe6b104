"""Screens in a frame: a page of text, a menu and a line of input."""

from crawl_py.ui.widgets.entries import Action, Entry, heading, lettered, note
from crawl_py.ui.widgets.menu import Menu
from crawl_py.ui.widgets.page import Page
from crawl_py.ui.widgets.text_entry import TextEntry, ask_for_text, edited

__all__ = [
    "Action",
    "Entry",
    "Menu",
    "Page",
    "TextEntry",
    "ask_for_text",
    "edited",
    "heading",
    "lettered",
    "note",
]
