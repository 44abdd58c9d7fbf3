"""Tripping, disarming, grappling and the other ways of fighting that deal no plain blow."""
