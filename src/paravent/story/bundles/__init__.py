"""Characters and house rules outside any campaign, as a library keeps them and a file carries them."""
