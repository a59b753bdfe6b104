"""Everything kept on disk: saves, journals, replays and morgues."""
