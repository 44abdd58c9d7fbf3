"""What a fighter does with a turn: attacks, movement and stances, and what each costs."""
