"""Delve's screens."""
