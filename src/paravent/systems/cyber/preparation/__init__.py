"""Preparing an operation, entering its site and getting out."""
