"""Tunnels: other people's programs, which give this computer an address on the internet."""
