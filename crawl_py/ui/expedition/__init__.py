"""Expedition's screens."""
