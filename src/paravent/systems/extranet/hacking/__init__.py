"""Breaking into an account: the preparation, the attempt, and what comes of it."""
