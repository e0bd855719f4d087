"""What a match does with each command, given the time. Nothing here waits or does I/O."""
