"""The engine as a teacher: hints, reports, and the guard that keeps them out of rated play."""
