"""Campaigns in a database, behind one write path."""
