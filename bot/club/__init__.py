"""A server as a club: leaderboards, corrections and tournaments."""
