"""The load benchmark, which starts a server of its own on loopback."""
