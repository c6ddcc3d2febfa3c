"""A server as a club: its leaderboards, and the corrections that moderators make to them."""
