"""Losing Health: wounds, and the hazards that cause them."""
