"""Rooms, seating and streams, for any game."""
