"""Writing in the journal."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
