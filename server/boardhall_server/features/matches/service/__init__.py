"""The calls that create, change and read matches."""
