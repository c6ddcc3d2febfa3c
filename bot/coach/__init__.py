"""The engine as a teacher: hints, reports and practice, and the guard that all advice passes."""
