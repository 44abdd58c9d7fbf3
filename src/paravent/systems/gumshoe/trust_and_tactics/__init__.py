"""Trust between agents, betrayal, and tactical advantages."""
