"""The process of one login: the lobby and the game, as bytes to and from the gateway."""
