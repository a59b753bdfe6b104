"""One-time hints for a newcomer: what they say, and when they are shown."""
