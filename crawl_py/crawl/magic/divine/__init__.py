"""What gods do: piety, gifts, zeal and wrath. magic/gods.py has worship and abilities."""
