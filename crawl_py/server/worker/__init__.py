"""A process that runs logins: the lobby and the game, as bytes to and from the gateway."""
