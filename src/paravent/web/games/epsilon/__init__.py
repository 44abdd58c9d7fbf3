"""The screens of Projet Epsilon."""
