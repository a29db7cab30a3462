"""The exact odds of attacks and boarding."""
