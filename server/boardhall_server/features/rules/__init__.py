"""Checks positions and game files with the engines. It needs no match, and stores nothing."""
