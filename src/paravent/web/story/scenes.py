"""Preparing and playing scenes."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
