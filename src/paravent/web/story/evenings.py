"""Evenings of play, and their recaps."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
