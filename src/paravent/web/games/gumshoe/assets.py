"""An agent's contacts and cover identities, as pools to tap."""

from paravent.systems.gumshoe.abilities.contacts_and_covers import DropAsset, RenameAsset, StrengthenAsset
from paravent.systems.gumshoe.heat.black_market import Sell
from paravent.systems.gumshoe.heat.gain_and_lose import HeatTest, SeekProtection
from paravent.systems.gumshoe.views import AgentView, AssetView
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.buttons import Move, with_spends
from paravent.web.rendering.chips import Chip
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import link, tap_or_link


def asset_groups(visit: Visit, agent: AgentView) -> dict[str, list[Chip]]:
    """By the key of each title."""
    return {
        "gumshoe.screen.assets.contacts": _chips(visit, agent, "network"),
        "gumshoe.screen.assets.covers": _chips(visit, agent, "cover"),
    }


def _chips(visit: Visit, agent: AgentView, ability: str) -> list[Chip]:
    """Those that are blown come last."""
    found = (each for each in visit.view.find(AssetView, f"of:{agent.id}") if each.ability == ability)
    assets = sorted(found, key=lambda each: (each.blown, alphabetical(each.name)))
    return [Chip(each.id, with_owner(each.name, each), _left(each), on=each.pool < each.rating) for each in assets]


def with_owner(name: str, asset: AssetView) -> str:
    return say("gumshoe.screen.assets.of-alter", name=name, alter=asset.alter_name) if asset.alter_name else name


def _left(asset: AssetView) -> str:
    return say("gumshoe.screen.assets.blown") if asset.blown else f"{asset.pool}/{asset.rating}"


def asset_moves(visit: Visit, agent: AgentView, asset: AssetView, back: str) -> list[Move]:
    """What it serves for besides a plain test, then its upkeep."""
    through, about = {"actor": agent.id, "through": asset.id}, {"actor": agent.id, "asset": asset.id}
    if asset.ability == "network":
        uses = with_spends(visit, visit.offer(SeekProtection, **through))
        uses += tap_or_link(visit, visit.offer(Sell, **through), next=back)
    else:
        uses = with_spends(visit, visit.offer(HeatTest, **through))
    more = visit.offer(StrengthenAsset, **about)
    upkeep = [*([] if more.refusal else [more]), visit.offer(RenameAsset, **about), visit.offer(DropAsset, **about)]
    return [*uses, *(link(visit, offer, next=back) for offer in upkeep)]
