"""Fighters and shuttles."""
