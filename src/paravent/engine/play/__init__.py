"""How an action is allowed, run and journaled, and what it may wait for: a prompt, a timer, a fight's round."""
