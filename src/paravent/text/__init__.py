"""Messages as data, and their wording for each reader and medium."""
