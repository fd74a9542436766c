"""The least that a move could cost on this server: one row written, and a fixed reply."""
