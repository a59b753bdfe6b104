"""Ways to show a Console and read keys: ANSI bytes, a tty, a window."""
