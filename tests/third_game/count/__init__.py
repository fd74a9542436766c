"""Count to three: the players take turns to say the next number, and whoever says three wins."""
