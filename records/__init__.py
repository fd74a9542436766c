"""Results, bests, leaderboards, and what the reports are built from."""
