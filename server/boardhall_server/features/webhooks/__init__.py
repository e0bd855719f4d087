"""Webhooks: committed with the change that they report, and then sent until they arrive."""
