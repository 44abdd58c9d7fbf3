"""Whom a message notifies."""

import re


def pinged(content, allowed):
    """Users' ids, roles as "&ID", and "everyone".

    Discord documents no escape, so a mention after a backslash or in a code span is taken to notify too.
    """
    users = {int(id) for id in re.findall(r"<@!?(\d+)>", content) if _lets(allowed, "users", id)}
    roles = {f"&{id}" for id in re.findall(r"<@&(\d+)>", content) if _lets(allowed, "roles", id)}
    everyone = {"everyone"} if "everyone" in allowed.parse and re.search("@everyone|@here", content) else set()
    return users | roles | everyone


def _lets(allowed, kind, id):
    return kind in allowed.parse or id in (getattr(allowed, kind) or ())
