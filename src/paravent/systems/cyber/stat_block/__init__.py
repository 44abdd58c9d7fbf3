"""What a sheet is made of: abilities, skills, saves and challenge ratings."""
