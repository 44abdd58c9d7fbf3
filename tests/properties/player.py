"""A random player, who makes up moves from a game's declarations alone and leaves the sending to its caller.

player = RandomPlayer(declaration_of("epsilon"), seats_of(ledger), Random(1))
seat, do, fields = player.move(ledger)  # `fields` is plain JSON
"""

from typing import NamedTuple

from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import Mark, describe
from paravent.engine.model.seats import Seat
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.permissions import may_send
from paravent.engine.play.prompts import Prompt
from paravent.engine.play.runner import refusal_of
from paravent.text.message import Refusal
from tests.properties.systems import maps

GM = Seat("MJ", is_gm=True, id="MJ")
WORDS = ("Nuit", "Quai", "Éclair", "Zoé", "Sas", "Orage", "<b>&", "{x}", "l’œil", "[b]*", "Nord", "Brume")
_TRIES = 8


class Move(NamedTuple):
    seat: Seat
    do: str
    fields: dict

    def action(self, system):
        return system.command(self.do).read(self.fields)


def seats_of(ledger):
    """The game master, and a player for each character who is no NPC."""
    characters = sorted(ledger.find(Character.kind, ""), key=lambda character: character.born)
    played = (each for each in characters if not each.npc)
    return [GM, *(Seat(each.name, characters=frozenset([each.id]), id=each.name) for each in played)]


class RandomPlayer:
    """It sees everything, so that a player's seat also tries ids that it could only have guessed."""

    def __init__(self, declared, seats, random, *, careless=0.2, favourite="", unplayed=()):
        self.system, self.seats, self.random = declared.system, seats, random
        self.commands = declared.commands
        self.careless = careless  # the share of moves that it sends without seeing first whether they are allowed
        self.favourite = favourite  # an id that it names often
        self.unplayed, self.seeks_rare = unplayed, declared.seeks_rare  # its caller keeps the former up to date
        self.hints = _HINTS | maps.HINTS | dict(declared.hints)
        self.weights = _WEIGHTS | maps.WEIGHTS | dict(declared.weights)

    def move(self, ledger):
        self.game = Game(self.system, ledger, Occasion())
        careless = self.chance(self.careless)
        while True:
            (do,) = self.random.choices(list(self.commands), map(self._weight, self.commands))
            for _ in range(_TRIES):
                move = self._make_up(self.system.commands[do], careless)
                if careless or self._is_allowed(ledger, move):
                    return move

    def _weight(self, do):
        return self.weights.get(do, 1) * (self.seeks_rare if do in self.unplayed else 1)

    def _make_up(self, kind, careless):
        allowed = [seat for seat in self.seats if may_send(seat, kind)]
        self.seat = self.pick(self.seats if careless and self.chance(0.3) else allowed)
        fields = self.fill(kind.do, describe(kind))
        if kind.by is By.ACTOR and not (careless and self.chance(0.3)):
            self.seat = self.seat if self.seat.plays(fields.get("actor")) else self.seat_for(fields.get("actor"))
        return Move(self.seat, kind.do, fields)

    def _is_allowed(self, ledger, move):
        try:
            occasion = Occasion(move.seat, wall=int(self.system.live_action))
            return not refusal_of(self.system, ledger, move.action(self.system), occasion)
        except Refusal:
            return False

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, options):
        options = list(options)
        return self.random.choice(options) if options else None

    def seat_for(self, character):
        return self.pick(seat for seat in self.seats if seat.plays(character))

    def entity(self, kind):
        kinds = (
            [each for each in self.system.entities.values() if each.kind == kind]
            if kind
            else self.system.sheets.values()
        )
        ids = [entity.id for each in kinds for entity in self.game.find(each)]
        return self.favourite if self.favourite in ids and self.chance(0.3) else self.pick(ids) or "nothing"

    def fill(self, owner, specs, often=0.2):
        """Every required or hinted field, and some of the others."""
        fields = {}
        for name, spec in specs.items():
            hint = self.hints.get(f"{owner}.{name}") or self.hints.get(name)
            if hint:
                value = hint(self, fields)
            else:
                wanted = spec.required or self.chance(often / 2 if Mark.GM in spec.marks else often)
                value = self.value(spec) if wanted else None
            if value is not None:
                fields[name] = value
        return fields

    def change(self, owner, specs):
        """One or two fields, as a correction has."""
        names = self.random.sample(list(specs), min(len(specs), self.random.randint(1, 2)))
        return self.fill(owner, {name: specs[name] for name in names}, often=1)

    def value(self, spec):
        if spec.counted:
            return {self._one(spec): self._count(spec) for _ in range(self.random.randint(0, 2))}
        if spec.many:
            return [self._one(spec) for _ in range(self.random.randint(0, 4))]
        if spec.shape == "scores":
            return {self._word(spec): self.random.randint(-1, 4) for _ in range(3)}
        return self._one(spec)

    def _count(self, spec):
        """What goes with each row or entity of a counted field."""
        if spec.choices:
            return self.pick(spec.choices)
        return self.random.randint(0, 2 if spec.shape == "row" else 15)

    def _one(self, spec):
        match spec.shape:
            case "flag":
                return self.chance(0.5)
            case "number":
                number = self.random.randint(-3, 12)
                number = number if spec.low is None else max(number, spec.low)
                return number if spec.high is None else min(number, spec.high)
            case "tenths":
                return self.random.randint(0, 70) / 10
            case "choice":
                return self.pick(spec.choices)
            case "entity":
                return self.entity(spec.target)
            case "row":
                return self.pick(self.game.house.rows(spec.target))
            case "text":
                return self._word(spec)
        raise AssertionError(f"random play needs a hint for the field {spec.name!r}")

    def _word(self, spec):
        return self.pick(self.system.vocabularies.get(spec.target) or WORDS)


def _prompt(player, fields):
    prompt = player.pick(player.game.find(Prompt))
    if prompt and player.chance(0.9):
        player.seat = player.seat_for(prompt.owner)
    return prompt.id if prompt else "nothing"


def _reply(player, fields):
    prompt = player.game.lookup(Prompt, fields["prompt"])
    return prompt and player.fill(prompt.question.do, prompt.question.replies(), often=0.5)


def _new_sheet(player, fields):
    return player.fill(fields["kind"], describe(player.system.sheets[fields["kind"]]), often=0.3)


def _correction(player, fields):
    sheet = player.game.lookup(Sheet, fields["target"])
    if sheet is None:
        return {}
    specs = describe(type(sheet))
    editable = list(sheet.editable_by(player.seat, player.game)) or specs
    return player.change(sheet.kind, {name: specs[name] for name in editable})


def _table(player, fields):
    return player.pick(player.game.house.tables()) or "nothing"


def _row_key(player, fields):
    return player.pick(player.game.house.rows(fields["table"])) if fields["table"] != "nothing" else "nothing"


def _row(player, fields):
    kind = player.game.house.tables().get(fields["table"])
    if kind is None:
        return {}
    if "key" in fields:
        return player.change(kind.kind, describe(kind))
    return player.fill(kind.kind, describe(kind)) | {"name": player.pick(WORDS)}


def _recent_entry(player, fields):
    recent = [record.entry.id for record, _ in zip(player.game.ledger.standing(), range(5), strict=False)]
    return player.pick(recent) if player.chance(0.5) else None


_HINTS = {
    "answer.prompt": _prompt,
    "answer.reply": _reply,
    "create.kind": lambda player, fields: player.pick(player.system.sheets),
    "create.values": _new_sheet,
    "edit.values": _correction,
    "clone.copies": lambda player, fields: player.pick([1, 1, 2]),
    "set_house.values": lambda player, fields: player.change("house", player.game.house.settings()),
    "set_row.table": _table,
    "set_row.key": lambda player, fields: _row_key(player, fields) if player.chance(0.5) else None,
    "set_row.values": _row,
    "delete_row.table": _table,
    "delete_row.key": _row_key,
    "roll.formula": lambda player, fields: player.pick(["2d6", "4d6kh3 + 1", "1d6! # chance", "d%/3", "4dF", "2d"]),
    "undo.entry": _recent_entry,
    "correct.entry": _recent_entry,
    "correct.target": lambda player, fields: player.entity("character"),
    "correct.sheet": _correction,
    "correct.strike_out": lambda player, fields: player.chance(0.2),
    **dict.fromkeys(("correct.values", "correct.faces", "correct.backdate"), lambda player, fields: None),
    **dict.fromkeys(("edit.seen", "set_house.seen", "set_row.seen"), lambda player, fields: None),
    "next_round.ending": lambda player, fields: player.pick([None, None, None, 1]),
    "redo.entry": lambda player, fields: None,
    "wait.fight": lambda player, fields: player.entity("fight") if player.chance(0.5) else None,
}
_WEIGHTS = {"answer": 6, "edit": 3, "undo": 2, "redo": 2, "wait": 1.5} | dict.fromkeys(
    ("correct", "roll", "give_up_dice", "release_timer", "clone", "remove", "delete_row", "cancel_prompt"), 0.4
)
