"""Counts or samples the outcomes of any rule's dice."""
