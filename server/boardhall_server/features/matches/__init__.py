"""Matches: the pure model, its store, the views of it, its streams, its job and its service."""
