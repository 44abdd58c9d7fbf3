"""Chases, on foot or at the wheel: the lead, the sealed spends and the manoeuvres."""
