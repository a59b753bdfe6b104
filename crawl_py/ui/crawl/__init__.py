"""How the shared screens reach the solo game."""
