"""The least that a move could cost on this server: one row read and updated, and a fixed reply."""
