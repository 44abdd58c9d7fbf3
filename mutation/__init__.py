"""Mutation testing of the games' rules. See docs/testing.md."""
