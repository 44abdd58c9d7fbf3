"""The actions of every game: editing sheets and house rules, rolling free dice, letting time pass."""
