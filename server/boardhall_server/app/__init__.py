"""The server process: it wires the parts together, starts them and stops them."""
