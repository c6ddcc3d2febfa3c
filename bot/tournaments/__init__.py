"""Tournaments. `pairing`, `ranking` and the three formats are pure; the rest are transactions."""
