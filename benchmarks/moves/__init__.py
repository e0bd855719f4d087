"""The headline benchmark: CPU for a move of timed chess, beside the release and Colyseus."""
