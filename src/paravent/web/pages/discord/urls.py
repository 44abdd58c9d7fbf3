from django.urls import path

from paravent.web.pages.discord import campaign, own

URLS = [
    path("discord", campaign.page, name="discord"),
    path("discord/status", campaign.status, name="discord-status"),
    path("discord/warning", campaign.warning, name="discord-warning"),
    path("discord/me", own.page, name="own-discord"),
]
