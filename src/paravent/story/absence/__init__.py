"""Players who are not looking: what each seat owes, nudges, and default answers after a delay."""
