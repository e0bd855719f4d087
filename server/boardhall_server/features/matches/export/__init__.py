"""Whole matches as files, and the check of their dice and deals."""
