"""Sword of Terra fleets from CSV or XLSX: first a grid of cells, then the units in it."""
