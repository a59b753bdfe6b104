"""Screens, drawn on a tcod Console from views, and the keys that drive them."""
