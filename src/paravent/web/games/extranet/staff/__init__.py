"""The staff's pages: the console, the accounts, the roster and what is printed."""
