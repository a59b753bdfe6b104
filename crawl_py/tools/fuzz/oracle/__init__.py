"""What a spell should do, worked out slowly from the manual, with none of the engine's code."""
