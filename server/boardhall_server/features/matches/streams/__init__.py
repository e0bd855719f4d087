"""Pushing changes to those who watch a match or a player."""
