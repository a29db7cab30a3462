"""The systems that neither attack nor defend."""
