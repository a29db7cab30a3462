"""The systems that every ship has (ft.core)."""
