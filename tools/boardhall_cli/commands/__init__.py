"""One module for each `boardhall` command."""
