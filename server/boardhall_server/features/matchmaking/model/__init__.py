"""Tickets and pairing, with no I/O."""
