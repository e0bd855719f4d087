"""Reaching Redis: commands, scripts, pub/sub, the embedded server and diagnostics."""
