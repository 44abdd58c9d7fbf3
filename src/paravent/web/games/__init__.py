"""Each game's own screens, as a Django app found through the `paravent.screens` entry points."""
