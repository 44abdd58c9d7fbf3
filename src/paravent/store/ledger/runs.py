"""Housekeeping that comes in a row makes one run, which pages fold."""

from collections.abc import Iterable

from paravent.engine.model.seats import Seat
from paravent.store.ledger.journal import Post, latest
from paravent.store.models import Campaign

_READINGS = (24, 100, 400)  # how many entries are read, at each try


def in_runs(posts: Iterable[Post]) -> list[list[Post]]:
    """Any other entry is a run by itself, and a silent one is in none."""
    runs: list[list[Post]] = []
    for post in (each for each in posts if not each.is_silent):
        if post.housekeeping and runs and runs[-1][-1].housekeeping:
            runs[-1].append(post)
        else:
            runs.append([post])
    return runs


def latest_runs(campaign: Campaign, seat: Seat, *, count: int) -> list[Post]:
    """The entries of so many runs, latest first, so that a long one does not push the story out."""
    for size in _READINGS:
        posts = latest(campaign, seat, size=size)
        runs = in_runs(posts)
        if len(runs) > count or len(posts) < size:
            break
    return posts[: posts.index(runs[count][0])] if len(runs) > count else posts
