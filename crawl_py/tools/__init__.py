"""The commands beside the game: scenes, replays and bot runs."""
