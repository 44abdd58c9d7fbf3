"""What the rules read of a map: who stands where, the ways in, and the locks of a site."""
