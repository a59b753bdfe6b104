"""The one process that speaks SSH. It checks logins and limits, and runs no game."""
