"""Victory is the engine's."""

from app.engine.victory import Concede

__all__ = ["Concede"]
