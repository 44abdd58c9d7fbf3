"""The "what are the odds?" page, and odds too heavy for the request that asks for them."""

import html
import re

import pytest

from paravent.odds import preview
from paravent.store import throttle
from paravent.web.table.odds_jobs import LONG, QUICK
from tests.web.people import Table, text_of


@pytest.fixture(autouse=True)
def _stop_what_is_left(db):
    yield
    for lane in (LONG, QUICK):
        for job in list(lane._jobs.values()):
            lane.stop(job)


def awaited(table, lane, seat=None):
    for job in lane.unfinished((seat or table.campaign.seats.get(is_gm=True)).id):
        assert job.ended.wait(100)


def answered(table, **query):
    table.gm.get("odds", **query)
    awaited(table, LONG)
    return table.gm.text("odds", **query)


def chances_of(page, side):
    return [int(figure) for figure in re.findall(rf"Won by {side} (\d+)%", page)]


@pytest.fixture
def duel():
    """The example's duel, which red wins 58.6 times in 100."""
    table = Table("epsilon")
    table.gm.act("end_fight")
    for name, reaction, gun in (("red", 3, "light_pistol"), ("blue", 2, "heavy_pistol")):
        sheet = {"name": name, "side": name, "hp": 20, "reaction": reaction, "skills": {"firearms": 2}, "gear": [gun]}
        table.gm.act("create", kind="character", values=sheet)
    table.asked = {"do": "start_fight", "fighters": [table.id("red"), table.id("blue")]}
    return table


def test_a_prepared_fight_and_the_same_once_running(duel):
    before = duel.entries
    page = answered(duel, **duel.asked)
    assert chances_of(page, "red") == [59]
    assert "Exact odds" in page
    assert "focused fire" in page
    assert duel.entries == before
    duel.gm.act("start_fight", fighters=duel.asked["fighters"])
    fight = duel.entities("fight")[-1].id
    assert f"odds?of={fight}" in duel.gm.get().content.decode()
    page = answered(duel, of=fight, **{"if-more": duel.id("blue")})
    assert chances_of(page, "red")[1] == 59 > 30 > chances_of(page, "red")[0]
    assert "instead of 59%" in page
    # Those who are fighting can still be asked about afresh.
    assert chances_of(answered(duel, **duel.asked), "red") == [59]


def test_what_if_side_by_side(duel):
    def compared(**change):
        return answered(duel, **duel.asked, **{f"if-{name}": value for name, value in change.items()})

    page = compared(more=duel.id("blue"))
    assert "One more like blue" in page
    assert "blue 2" in page
    rearmed, now = chances_of(compared(armed=duel.id("red"), arm="assault_rifle"), "red")
    assert now == 59 < 80 < rearmed
    assert "House rule on:" in compared(flip="whole_strength")
    assert "Choose both" in compared(armed=duel.id("red"))
    assert "players_edit_sheets" not in duel.gm.get("odds", **duel.asked).content.decode()
    duel.asked["fighters"].append(duel.id("Ada"))
    assert chances_of(compared(less=duel.id("Ada")), "red")[0] == 59


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber", "extranet"])
def test_with_nobody_ticked_it_says_who_takes_part(system):
    assert re.search(r'id="cast">· \w+, \w+', Table(system).gm.get("odds", do="start_fight").content.decode())


def test_a_sealed_spend_does_not_show_in_the_game_masters_odds():
    def told(spend):
        table = Table("gumshoe")
        table.gm.act("end_fight")
        table.gm.act("start_chase", runner=table.id("Max"), pursuer=table.id("Lieutenant"))
        table.player("Max").act("chase_spend", actor=table.id("Max"), spend=spend)
        assert table.entities("sealed")
        return re.search("The runner escapes.*Exact odds", answered(table, of=table.entities("chase")[0].id))[0]

    assert told(0) == told(3)


def test_the_form_that_starts_a_fight_leads_there_without_its_tokens(duel):
    assert "What are the odds?" in duel.gm.text("do/start_fight")
    address = duel.gm.post("odds", csrfmiddlewaretoken="secret", **duel.asked).url
    assert "secret" not in address
    assert "once" not in address
    assert address.count("fighters=") == 2


@pytest.mark.parametrize("system", ["gumshoe", "cyber", "extranet"])
def test_each_games_demo_has_its_odds_and_can_be_stopped(system):
    table = Table(system)
    running = [fight.id for fight in table.entities("fight") if not fight.over]
    page = table.gm.get("odds", **({"of": running[0]} if running else {"do": "start_fight"})).content.decode()
    (stop,) = re.findall(r'hx-post="([^"]+/stop)"', page)
    job = LONG.find(table.campaign.seats.get(is_gm=True).id, stop.split("/")[-2])
    while not (job.latest or job.done):
        job.ended.wait(0.05)
    answer = text_of(table.gm.tap(stop))
    assert job.done
    assert re.search("Exact odds|Simulated .* within", answer)
    assert "rounds on average" in answer


def hide_the_opposition(system):
    table = Table(system)
    if any(not fight.over for fight in table.entities("fight")):
        table.gm.act("end_fight")
    for sheet in table.entities("character"):
        if sheet.npc and not sheet.hidden:
            table.gm.act("edit", target=sheet.id, values={"hidden": True})
    return table


def ticked(response):
    return set(re.findall(r'name="fighters" value="(\w+)"[^>]* checked', response.content.decode()))


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_the_team_faces_the_hidden_when_it_has_no_other_foe(system):
    table = hide_the_opposition(system)
    everybody = {sheet.id for sheet in table.entities("character")}
    team = [sheet.id for sheet in table.entities("character") if not sheet.npc]
    from_the_start_form = table.gm.post("odds", do="start_fight", fighters=team).url
    for page in (table.gm.get("odds", do="start_fight"), table.gm.client.get(from_the_start_form)):
        assert ticked(page) == everybody
        assert "all on one side" not in text_of(page)
    assert "all on one side" in table.gm.text("odds", do="start_fight", fighters=team)


def test_the_hidden_are_left_out_while_a_foe_stands_in_sight():
    table = Table("cyber")
    asked = ticked(table.gm.get("odds", do="start_fight"))
    assert (table.id("Vigile") in asked, table.id("Cheffe de poste") in asked) == (True, False)
    table.gm.act("edit", target=table.id("Vigile"), values={"hp": -3})
    assert table.id("Cheffe de poste") in ticked(table.gm.get("odds", do="start_fight"))


def test_with_no_opposition_or_no_tick_it_asks_who_takes_part():
    table = hide_the_opposition("cyber")
    assert "Choose who takes part" in table.gm.text("odds", do="start_fight", **{"cast-chosen": 1})
    for sheet in table.entities("character"):
        if sheet.npc:
            table.gm.act("remove", target=sheet.id)
    assert "Choose who takes part" in table.gm.text("odds", do="start_fight")


def test_it_is_the_game_masters_alone(duel):
    page = duel.gm.get("odds", **duel.asked).content.decode()
    progress = re.search(r'hx-get="([^"]+/odds/\w+)"', page)[1]
    assert [duel.player("Ada").get(path).status_code for path in ("odds", progress)] == [403, 403]
    assert Table("epsilon").gm.get(f"odds/{progress.rpartition('/')[2]}").status_code == 404


def test_new_questions_are_rate_limited(duel, monkeypatch):
    monkeypatch.setattr(throttle, "LONG_ODDS", throttle.Throttle("test odds", "1 per hour"))
    assert "Too many" not in duel.gm.text("odds", **duel.asked)
    assert "Too many" in duel.gm.text("odds", **duel.asked, **{"tactic-fire": "spread"})


def test_heavy_odds_beside_a_button_come_later_and_are_the_same(duel, monkeypatch):
    fields = {"actor": duel.id("red"), "target": duel.id("blue"), "weapon": "light_pistol"}
    at_once = duel.gm.text("do/attack", odds=1, **fields)
    stakes = duel.gm.api("odds/attack", {"fields": fields}).json()["stakes"]
    monkeypatch.setattr(preview, "QUICK_PATHS", 3)
    later = html.unescape(
        re.search(r'hx-get="([^"]+)"', duel.gm.get("do/attack", odds=1, **fields).content.decode())[1]
    )
    assert duel.gm.api("odds/attack", {"fields": fields | {"scope": 1}}).status_code == 202
    awaited(duel, QUICK)
    assert duel.gm.text(later) == at_once != ""
    assert duel.player("Ada").get(later).status_code == 404
    duel.gm.api("odds/attack", {"fields": fields})
    awaited(duel, QUICK)
    assert duel.gm.api("odds/attack", {"fields": fields}).json()["stakes"] == pytest.approx(stakes)


def test_advice_reaches_the_players_it_is_for():
    table = Table("gumshoe")
    table.gm.act("end_fight")
    table.gm.act("start_chase", runner=table.id("Max"), pursuer=table.id("Lieutenant"))
    address = f"gumshoe/advice/{table.entities('chase')[0].id}/{table.id('Max')}"
    assert address in table.player("Max").get().content.decode()
    table.player("Max").get(address)
    awaited(table, QUICK, table.seat("Max"))
    assert re.search("Your chance to escape in the end.*★.*You do not know the pool", table.player("Max").text(address))
    assert table.player("Léna").get(address).status_code == 404
    larp = Table("extranet")
    assert "59 min 10% 65" in larp.player("Orso").text(f"extranet/of/{larp.id('Orso')}/excavators")
    terms = {"terms": 1, "actor": larp.id("Nyx"), "target": larp.id("Orso")}
    page = larp.player("Nyx").text(f"extranet/of/{larp.id('Nyx')}/hacking/{larp.id('Orso')}", **terms)
    assert "you take 19.0 % on average. The best is +14, with 22.8 %" in page
