"""Tournaments. `pairing`, `ranking`, `times` and the three formats are pure, and the rest are
transactions. What a tournament says is in `chat/tournaments`.
"""
