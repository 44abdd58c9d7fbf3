"""Uploads, and what players are shown."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
