"""Losing Stability: shocks, breakdowns, and the disorders and illnesses that they leave."""
