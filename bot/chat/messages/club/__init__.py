"""The leaderboard, statistics and moderators' corrections."""
