from functools import partial
from itertools import combinations

from paravent.engine.model.entities import reader_key
from paravent.engine.play.prompts import blocking
from paravent.systems.extranet.bounties.board import Bounty, Claim
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.hacking.mail_theft import Intrusion
from paravent.systems.extranet.hacking.tools import Vulnerability
from paravent.systems.extranet.network.bank import Payment, money_supply
from paravent.systems.extranet.network.mail import Delivery
from paravent.systems.extranet.scenes.narration import Scene
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.geometry import gap
from paravent.systems.extranet.space.ships import Ship, SpaceFight
from tests.properties.declaration import Declaration, Secret
from tests.properties.hints import one_of

SCENARIO = """
system = "extranet"

[house]
points_needed = 0
failures_noticed = 1
complication_step = 45
major_from = 170
critical_from = 180

[complication.worn_drill]
severity = "major"

[corporation]
Helios = { faction = "Union" }
Vesta = { faction = "Union" }
Kestrel = { faction = "Ligue" }

[sector]
Mines = { defence = 2, holder = "Helios" }
Ports = { defence = 1, holder = "Kestrel" }
Serres = { defence = 1 }

[ship]
Faucon = { pilot = "Rex", copilot = "Orso", passengers = ["Zéphyr"], autopilot = true }
Milan = { pilot = "Vega", passengers = ["Nyx"], hit = ["port"], equipment = ["workshop"] }
Vautour = { side = "Pirates", extras = 2, hit = ["cockpit"], shield = true }
Busard = { side = "Pirates", pilot = "Corbeau", extras = 1 }
Canot = { pilot = "Zéphyr", hit = ["port"] }

[character.Nyx]
corporation = "Kestrel"
credits = 900
influence = 8
speciality = "Pègre"
skills = ["hacking", "cryptography", "computing", "bounty_hunter"]
programs = { ghost = 2, spy = 4, siphon = 2, backdoor = 4 }
contacts = ["Orso", "Rex", "Vega", "Corbeau"]

[character.Vega]
corporation = "Vesta"
credits = 700
influence = 6
skills = ["hacking", "cryptography", "computing", "geology"]
ores = { titanium = 20, iridium = 4 }
gear = { fuel = 9 }
programs = { spy = 4, backdoor = 4 }
contacts = ["Orso", "Nyx"]

[character.Orso]
corporation = "Helios"
credits = 2000
debt = 40
influence = 8
speciality = "Industrie"
skills = ["geology", "trade", "suppliers"]
ores = { iron = 30, copper = 20, titanium = 20, iridium = 4 }
gear = { fuel = 9 }
contacts = ["Nyx", "Rex"]

[character.Rex]
credits = 15
influence = 5
skills = ["bounty_hunter", "piloting"]
gear = { missile = 3, repair_kit = 3, amphetamine = 2 }
contacts = ["Nyx"]

[character."Zéphyr"]
npc = true

[character.Corbeau]
npc = true
credits = 500

[[step]]
do = "announce"
author = "Corbeau"
everyone = true
subject = "Avis"
body = "Rien à signaler."

# Random play seldom digs for long enough to spring a leak, so one waits from the start.
[[step]]
do = "open_event"

[[step]]
do = "start_excavator"
actor = "Vega"
ore = "iron"

[[step]]
do = "wait"
minutes = 50

[[step]]
do = "close_event"
dice = [21, 1, 1, 1,  1, 1]
hold = true

# Likewise the fate of a wreck's crew.
[[step]]
do = "fire"
ship = "Vautour"
target = "Canot"
surface = "port"
dice = [6]
"""


def skilled(skill):
    def hint(player, fields):
        able = [each.id for each in player.game.find(Character) if each.has(skill)]
        return player.pick(able) if able and player.chance(0.9) else player.entity("character")

    return hint


def actors(kind, field, otherwise="character"):
    """A field of something that the actor holds."""

    def hint(player, fields):
        held = player.pick(player.game.find(kind, reader_key(fields["actor"])))
        return getattr(held, field) if held and player.chance(0.9) else player.entity(otherwise)

    return hint


def code(field):
    def hint(player, fields):
        bounty = player.pick(player.game.find(Bounty))
        holder = player.game.lookup(Character, bounty.target if bounty else player.entity("character"))
        return getattr(holder, field) if holder and player.chance(0.9) else "ABC-DEF"

    return hint


def order_to_judge(player, fields):
    order = player.pick(player.game.find(Order, "to-judge"))
    return order.id if order else player.entity("order")


def order_for_an_operation(player, fields):
    order = player.pick([each for each in player.game.find(Order) if "operation" in (each.what, each.backs)])
    return order.id if order else player.entity("order")


def ship_up(player, fields):
    fight = player.pick(player.game.find(SpaceFight, "running"))
    return fight.turn if fight and fight.turn and player.chance(0.9) else player.entity("ship")


def aboard(player, fields):
    ship = player.game.lookup(Ship, ship_up(player, fields))
    return ship and player.pick(ship.aboard)


def in_scene(player, fields):
    scene = player.pick(player.game.find(Scene, "open"))
    return (scene and player.pick(scene.participants)) or player.entity("character")


def fights_hold(game):
    for fight in game.find(SpaceFight, "running"):
        ships = fight.ships(game)
        assert [ship.id for ship in ships] == list(fight.order)
        assert fight.decided == (len({ship.camp for ship in ships if not ship.destroyed}) < 2)
        assert (
            fight.turn in [ship.id for ship in ships if not ship.destroyed] or fight.decided or blocking(game, fight.id)
        )
        assert all(ship.actions_left >= 0 and bool(ship.pose) == fight.on_map for ship in ships)
        assert all(gap(one.pose, other.pose) >= 250 for one, other in combinations(ships, 2) if fight.on_map)


def books_balance(game):
    balances, payments = {each.id: each.credits for each in game.find(Character)}, game.find(Payment)
    assert min(balances.values(), default=0) >= 0
    minted = sum(payment.amount * (bool(payment.payee) - bool(payment.payer)) for payment in payments)
    assert sum(balances.values()) == money_supply(game) == minted
    statements = dict.fromkeys(balances, 0)
    for payment in payments:
        assert payment.amount > 0
        for party, sign, shown in (
            (payment.payer, -1, payment.payer_balance),
            (payment.payee, 1, payment.payee_balance),
        ):
            if party:
                statements[party] = statements.get(party, 0) + sign * payment.amount
                assert statements[party] == shown >= 0
    assert statements == dict.fromkeys(statements, 0) | balances


def invariants(game):
    books_balance(game)
    fights_hold(game)
    assert calendar(game).phase in ("downtime", "closed") or not game.find(Order)
    assert calendar(game).phase == "event" or not game.find(game.system.entities["excavator"])
    assert all(game.lookup(Bounty, claim.bounty) for claim in game.find(Claim))


def steps(*written):
    return ", ".join(f"{{{each}}}" for each in written)


def edit(name, values):
    return steps(f'do = "edit", target = "{name}", values = {{{values}}}')


def hack(hacker, prize, roll):
    return steps(f'do = "hack", actor = "{hacker}", target = "Orso", prize = "{prize}", dice = [{roll}]')


def order(do, actor, sector, influence):
    return f'do = "{do}", actor = "{actor}", sector = "{sector}", influence = {influence}'


def sealed(*orders):
    return steps('do = "open_downtime"', *orders)


def published(*orders):
    return steps('do = "open_downtime"', *orders, 'do = "close_downtime"', 'do = "publish_downtime"')


def hacks(*names):
    """Robbing someone shows their balance, their mail, or that a firewall held."""
    return lambda game, action, record: action.do == "hack" and game.get(Character, action.target).name in names


def punishes(game, action, record):
    return action.do == "answer" and "consequence" in action.reply


def publishes(game, action, record):
    return action.do == "publish_downtime"


_HINDRANCES = "overdraft not-held once-per-event point-held no-use-left no-vulnerability influence no-action-left skill"
secret = partial(
    Secret,
    hinders=[
        "engine.not-found",
        "input.field",
        "input.unknown",
        "input.unknown-near",
        *(f"extranet.refused.{key}" for key in (*_HINDRANCES.split(), "beyond-skill", "in-use", "not-tried")),
    ],
)
NON_HACKERS = ("Orso", "Rex", "")
_HACKERS_ACTIONS = ("hack", "analyse", "install_program", "use_vulnerability", "give_vulnerability", "take_mails")

DECLARATION = Declaration(
    id="extranet",
    scenario=SCENARIO,
    games=10,
    seeks_rare=4,
    twins=3,
    hints={
        **{f"{do}.actor": skilled("hacking") for do in (*_HACKERS_ACTIONS, "allow_hack")},
        **{f"{do}.actor": skilled("geology") for do in ("start_excavator", "recall_excavator")},
        **{f"{do}.target": actors(Vulnerability, "target") for do in ("use_vulnerability", "give_vulnerability")},
        "practise.actor": skilled("trade"),
        "practise.skill": one_of("trade", "suppliers", "geology"),
        "claim_bounty.actor": skilled("bounty_hunter"),
        "claim_bounty.code": code("scan_code"),
        "add_contact.code": code("contact_code"),
        "thread": actors(Delivery, "thread", "thread"),
        "take_mails.target": actors(Intrusion, "target"),
        "take_mails.picks": one_of([1], [1], [1, 2], [9]),
        "hack.prize": one_of("credits", "mail"),
        "hack.extra": one_of(0, 0, 5, 15, 48),
        "hack.programs": one_of([], [], ["backdoor"], ["ghost", "siphon"], ["spy"]),
        "install_program.program": one_of("spy", "spy", "ghost"),
        "judge_order.order": order_to_judge,
        "attach_order.order": order_for_an_operation,
        "attach_order.to": order_for_an_operation,
        "judge_order.answer": one_of("Oui", "Non", None),
        "assist.sector": lambda player, fields: player.entity("sector"),
        "import_roster.rows": lambda player, fields: [
            {"name": player.pick(("Orso", "Zoé", "Ugo")), "credits": player.pick((0, 70)), "influence": 5}
        ],
        **{f"{do}.ship": ship_up for do in ("fire", "crew_action", "move_ship", "end_turn")},
        **{f"{do}.actor": aboard for do in ("fire", "crew_action")},
        **{f"{do}.actor": in_scene for do in ("speak", "declare")},
        **{f"{do}.targets": lambda *asked: [in_scene(*asked)] for do in ("reward", "afflict", "treat")},
        "open_scene.participants": lambda player, fields: [player.entity("character") for _ in range(3)],
        "crew_action.target": lambda player, fields: player.entity("ship"),
        "declare.scene": lambda player, fields: player.entity("scene") if player.chance(0.8) else None,
        "declare.skills": one_of(["computing"], ["piloting"], ["geology"], ["hacking"]),
        "join_fight.ships": lambda player, fields: [player.entity("ship")],
        "start_fight.ships": lambda player, fields: [player.entity("ship") for _ in range(3)],
        "move_ship.distance": one_of(0, 40, 100, 101),
        "move_ship.course": one_of(0, 45, -90, 170),
        "place_ship.x": one_of(-200, -10, 0, 150),
        "name_surface.surface": one_of("cockpit", "port", "starboard", "thrusters"),
        "reward.credits": one_of(0, 25),
        **{f"{do}.damage": one_of(0, 1, 2) for do in ("afflict", "treat")},
        "influence": one_of(0, 1, 1, 2, 4),
        "transfer.amount": one_of(1, 10, 50, 300, 5_000),
        "post_bounty.reward": one_of(0, 1, 100, 101),
        "consequence.amount": one_of(0, 2, 30),
    },
    weights={
        **dict.fromkeys(("create", "set_row", "set_house", "import_roster", "withdraw_bounty", "wait"), 0.4),
        **dict.fromkeys(("start_excavator", "judge_order", "open_downtime"), 3),
        **dict.fromkeys(("conquer", "defend_sector", "sabotage", "operation", "assist", "plot"), 2),
        **dict.fromkeys(("craft", "gather", "install", "practise", "hack", "open_event", "publish_downtime"), 2),
        **dict.fromkeys(("close_event", "close_downtime", "reopen_downtime", "clone", "remove"), 0.5),
        **dict.fromkeys(("end_fight", "close_scene", "leave_fight", "recast", "narrate", "speak"), 0.5),
        "end_turn": 2,
        "crew_action": 4,
        "recall_excavator": 5,
        "fire": 4,
        "edit": 1.5,
    },
    invariants=invariants,
    # A program lifts the limit on hacks, and an order that replaces another takes no further action.
    lifted_by_other_fields=("extranet.refused.once-per-event", "extranet.refused.no-action-left"),
    rightly_shown={
        "Sector opening_holder": "everyone saw who held it when the downtime opened",
        "Character name": "a scene names its participants to each other",
        "Ship acted actions_lost": "the journal tells of each action to all who see the ship",
    },
    rightly_shown_to_owners={
        "Character npc": "whoever plays an NPC may reach anyone, and not only their contacts",
        "Order about backs lent_to": "its owner wrote them, and a new order with the same aim replaces it",
        "Tally mails_in mails_out received sent": "they count the hacker's own dealings with the target",
    },
    secrets=[
        secret(
            "a hacker's preparations",
            steps('do = "analyse", actor = "Nyx", target = "Orso"'),
            steps('do = "install_program", actor = "Vega", target = "Orso", program = "spy"'),
            about="Orso",
            outsiders=NON_HACKERS,
        ),
        secret(
            "who can hack",
            edit("Rex", 'skills = ["bounty_hunter", "piloting", "opaque_hacking"]'),
            edit("Rex", 'skills = ["bounty_hunter", "piloting", "cryptography"]'),
            about="Rex",
            outsiders=("Nyx", "Vega", "Orso", ""),
        ),
        secret(
            "who stole credits",
            hack("Nyx", "credits", 99),
            hack("Vega", "credits", 98),
            hacks("Nyx", "Vega"),
            outsiders=NON_HACKERS,
        ),
        secret("that mail was stolen", hack("Nyx", "mail", 99), "", about="Orso", outsiders=NON_HACKERS),
        secret(
            "who failed to hack", hack("Nyx", "credits", 1), hack("Vega", "mail", 2), punishes, outsiders=NON_HACKERS
        ),
        secret(
            "a target's balance and firewall",
            edit("Orso", "credits = 3, programs = {firewall = 1}"),
            edit("Orso", "credits = 5000"),
            hacks("Orso"),
            about="Orso",
            outsiders=("Nyx", "Vega"),
        ),
        secret(
            "who sabotaged",
            published(order("sabotage", "Nyx", "Mines", 2)),
            published(order("sabotage", "Vega", "Mines", 5)),
            outsiders=NON_HACKERS,
        ),
        secret(
            "a sabotage that failed",
            published(order("sabotage", "Nyx", "Mines", 1)),
            published(order("defend_sector", "Nyx", "Ports", 1)),
            publishes,
            outsiders=("Orso", "Vega", "Rex", ""),
        ),
        secret(
            "a rival's sealed orders",
            sealed(
                order("conquer", "Nyx", "Mines", 4), 'do = "operation", actor = "Nyx", name = "Nuit", influence = 1'
            ),
            sealed(),
            publishes,
            about="Mines",
            outsiders=("Orso", "Vega", "Rex", ""),
        ),
    ],
)
