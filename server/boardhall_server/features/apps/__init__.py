"""Apps: the tenants of a deployment."""
