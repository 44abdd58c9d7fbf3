"""Runs schemathesis against a server of its own, on loopback, as a player and as the game master of each demo."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import Request, urlopen

from paravent.engine.model.fields import describe
from paravent.system import system_ids
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting

SEED = os.environ.get("SEED", "1")
SECONDS = 300  # per run, after which it has failed
OPTIONS = f"--seed {SEED} --max-redirects 0 --request-timeout 10 --generation-database none --warnings off"
PER_ROUTE = "--max-examples 40 --phases coverage,fuzzing --checks all"
PER_ACTION = (
    "--max-examples 5 --phases fuzzing --mode positive --rate-limit 450/m --suppress-health-check all"
    " --checks not_a_server_error,status_code_conformance,response_schema_conformance"
)
# The paths would otherwise name no real action or kind, and nothing would reach the rules.
CONFIG = """
[dictionaries]
names = {{ values = {names} }}
kinds = {{ values = {kinds} }}

[parameters]
"path.campaign" = "{campaign}"
"path.name" = {{ dictionary = "names", probability = 0.9 }}
"path.kind" = {{ dictionary = "kinds", probability = 0.9 }}

[checks]
# The rules refuse much that is well formed.
positive_data_acceptance.expected-statuses = ["2xx", "401", "404", "422", "429"]
negative_data_rejection.expected-statuses = ["400", "401", "404", "413", "415", "422", "429"]
"""


def seats(folder):
    """Makes the demos, and gives a player's token and the game master's in each."""
    configure(Hosting(folder))
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection

    from paravent.store.transfer.demo import demo_of, leading_seats
    from paravent.system import load_system
    from paravent.web.auth.tokens import token_of

    call_command("migrate", verbosity=0)
    User.objects.create(username="GM", is_superuser=True)
    found = []
    for id in sys.argv[1:] or system_ids():
        campaign = demo_of(load_system(id), id)
        found += [(seat, token_of(seat)) for seat in (*leading_seats(campaign, 1), campaign.seats.get(is_gm=True))]
    connection.close()
    return found


def fetch(url, token):
    with urlopen(Request(url, headers={"Authorization": f"Bearer {token}"}), timeout=30) as response:
        return json.load(response)


def by_action(url, seat, token):
    """The description with a route per action, whose fields follow its own schema and name things that exist."""
    from paravent.store.ledger.stored import StoredLedger

    description, system = fetch(f"{url}/api/openapi.json", token), seat.campaign.system
    route = description["paths"]["/api/campaigns/{campaign}/actions/{name}"]["post"]
    route["parameters"] = [each for each in route["parameters"] if each["name"] != "name"]
    description["paths"], ledger = {}, StoredLedger(seat.campaign)
    for name, schema in fetch(f"{url}/api/campaigns/{seat.campaign.id}/actions", token).items():
        schema = json.loads(json.dumps(schema).replace("#/$defs/", f"#/components/schemas/{name}."))
        description["components"]["schemas"] |= {f"{name}.{key}": part for key, part in schema.pop("$defs", {}).items()}
        for spec in describe(system.commands[name]).values():
            if spec.shape == "entity" and not spec.counted:
                ids = [entity.id for entity in ledger.find(spec.target or "character", "")]
                own = seat.characters if spec.name == "actor" else []
                one = {"enum": own or ids or ["none"]}
                schema["properties"][spec.name] = {"type": "array", "items": one, "maxItems": 3} if spec.many else one
        body = {"type": "object", "properties": {"fields": schema}, "required": ["fields"]}
        content = {"application/json": {"schema": body | {"additionalProperties": False}}}
        own_route = route | {"operationId": name, "requestBody": {"required": True, "content": content}}
        description["paths"][f"/api/campaigns/{{campaign}}/actions/{name}"] = {"post": own_route}
    return description


def passes(url, seat, token, scratch):
    system, config, actions = seat.campaign.system, scratch / "schemathesis.toml", scratch / "actions.json"
    names, kinds = json.dumps(sorted(system.commands)), json.dumps(sorted(system.entities))
    config.write_text(CONFIG.format(campaign=seat.campaign.id, names=names, kinds=kinds))
    actions.write_text(json.dumps(by_action(url, seat, token)))
    print(f"\n{system.id}, as {'the game master' if seat.is_gm else 'a player'}", flush=True)

    def run(description, options):
        command = [Path(sys.executable).with_name("st"), "--config-file", config, "run", description, "--url", url]
        command += [*f"{OPTIONS} {options}".split(), "--header", f"Authorization: Bearer {token}"]
        return subprocess.run(command, cwd=scratch, timeout=SECONDS).returncode == 0

    return run(f"{url}/api/openapi.json", PER_ROUTE) & run(actions, PER_ACTION)


def main(scratch):
    from tests.browser.table import Server

    server = Server(scratch / "data")
    server.folder.mkdir()
    holders = seats(server.folder)
    try:
        server.start()
        results = [passes(server.url, seat, token, scratch) for seat, token in holders]
    finally:
        server.stop()
    print(faults := server.log.read_text())
    return all(results) and not faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not main(Path(folder)))
