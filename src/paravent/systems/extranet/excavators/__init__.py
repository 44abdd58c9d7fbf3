"""Excavators, and the ore that they bring back."""
