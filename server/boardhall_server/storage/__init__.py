"""Redis: connections, key names, atomic commits, pub/sub, time and background jobs."""
