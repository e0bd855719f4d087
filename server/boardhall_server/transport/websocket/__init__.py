"""The Play connection over a WebSocket."""
