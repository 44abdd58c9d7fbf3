"""Template tags of the Extranet's screens."""
