"""The index of what each seat may read, and searches through it."""
