"""A stored game: the one service, its clock and the dealing. It reads no request."""
