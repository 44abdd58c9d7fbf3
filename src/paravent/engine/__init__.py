"""What every game shares: actions, entities, the journal, prompts, timers, turns and views."""
