"""The list of games, and the conversion of each engine's values to and from protobuf."""
