"""What a match is, and every decision about it. No I/O: the model is told the time."""
