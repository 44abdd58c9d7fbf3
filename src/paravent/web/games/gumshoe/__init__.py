"""The screens of the GUMSHOE spy thriller."""
