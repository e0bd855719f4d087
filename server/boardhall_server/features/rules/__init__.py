"""The engines as a service of their own, with no match and no store."""
