"""Queues, tickets and pairing."""
