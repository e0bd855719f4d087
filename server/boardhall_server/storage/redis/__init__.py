"""Access to Redis: the batcher, scripts, pub/sub, the embedded server and diagnostics."""
