"""Players: their records and profiles, bans and deletion."""
