"""Oerjan Ohlson's boarding combat."""
