"""What the scripts do while a character is made: quick taps, the live count, and a table that follows."""

from playwright.sync_api import expect
