"""Rate limits, and the limit on a player's connections."""
