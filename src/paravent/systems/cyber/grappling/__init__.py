"""Grappling, pinning and handcuffs."""
