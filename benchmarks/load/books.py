"""Straight from the database: each balance is the sum of its payments, and together they are the money supply."""

import json
from collections import Counter

ENTITIES = """SELECT e.json FROM store_storedentity e JOIN store_lookup l ON l.entity_id = e.id
    WHERE l.campaign_id = (SELECT id FROM store_campaign) AND l.key = '{kind}/'"""


def books(db):
    def each(kind):
        return (json.loads(text)["fields"] for (text,) in db.execute(ENTITIES.format(kind=kind)))

    balances, net, payments = {who["id"]: who["credits"] for who in each("character")}, Counter(), 0
    for payment in each("payment"):
        net[payment.get("payer")] -= payment["amount"]
        net[payment.get("payee")] += payment["amount"]
        payments += 1
    (supply,) = each("supply")
    adds_up = all(net[id] == credits for id, credits in balances.items())
    return {
        "balanced": adds_up and supply["total"] == sum(balances.values()),
        "characters": len(balances),
        "payments": payments,
        "mails": sum(1 for _ in each("mail")),
        "entries": db.execute("SELECT COUNT(*) FROM store_storedentry").fetchone()[0],
    }
