"""Matches and events as each viewer may see them."""
