"""Who is asking, from which seat, and how often they may."""
