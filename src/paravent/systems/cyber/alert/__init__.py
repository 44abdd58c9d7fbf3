"""A site's security: doubt, alarm and lockdown."""
