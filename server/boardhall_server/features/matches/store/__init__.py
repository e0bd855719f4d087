"""Matches in Redis: their records, the commit, the cache and the indexes."""
