"""Bounties and those who hunt them."""
