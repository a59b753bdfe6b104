"""What gods do: worship, piety and gifts, zeal, and wrath."""
