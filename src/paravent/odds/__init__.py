"""Runs rules over every outcome of their dice."""
