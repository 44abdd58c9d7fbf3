"""What Discord has received, in a form that can be compared between twins."""

import json
import re
from collections import defaultdict

_MADE_UP = re.compile(r"\b\d{19}\b|\b[0-9a-f]{24,}\b")  # Discord's ids; our entries, controls and nonces


def transcript(discord, lasting=()):
    """The requests in order, by whom they reach: "the channel", a person, "interactions", or else "Discord".

    Each of those goes at its own pace. An id or a token is replaced by a name, or else by its rank among those of that
    list, unless it is one of the `lasting` ones that the twins share.
    """
    names, lists, ranks = _names(discord.state), defaultdict(list), defaultdict(dict)
    for request in discord.received:
        if request.status == 429:  # it comes again, but how often depends on the machine's speed
            continue
        text = f"{request.method} {request.path} {request.query} {json.dumps(request.body, ensure_ascii=False)}"
        for made_up, name in names.items():
            text = text.replace(made_up, name)
        reader = _reader(discord, request)
        lists[reader].append(_ranked(text, ranks[reader], lasting))
    return dict(lists)


def _names(state):
    accounts = [*state.users.values(), *state.bots.values(), *state.webhooks.values()]
    tokens = [*state.interactions, *(webhook.token for webhook in state.webhooks.values())]
    return {str(each.id): each.name for each in accounts} | dict.fromkeys(tokens, "TOKEN")


def _ranked(text, ranks, lasting):
    return _MADE_UP.sub(lambda id: id[0] if id[0] in lasting else f"#{ranks.setdefault(id[0], len(ranks))}", text)


def _reader(discord, request):
    kind, id, *_ = request.path.split("/")[1:]
    if kind == "interactions" or (kind == "webhooks" and int(id) in discord.state.bots):
        return "interactions"
    if kind == "channels" and (pair := discord.state.private_channels.get(int(id))):
        return pair[1].name
    if request.path == "/users/@me/channels":
        return discord.state.users[int(request.body["recipient_id"])].name
    return "the channel" if kind in ("webhooks", "channels") else "Discord"
