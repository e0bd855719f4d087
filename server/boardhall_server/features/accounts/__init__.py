"""Signing in: sessions, access tokens and OpenID Connect."""
