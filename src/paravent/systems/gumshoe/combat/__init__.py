"""Fighting: surprise, attacks, firearms, explosives and running away."""
