"""Webhooks. Each is stored with the change that it reports, and then sent until it arrives."""
