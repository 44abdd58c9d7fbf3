"""Someone who uses the bot with no network between them, and who checks each answer against Discord's limits."""

from itertools import count

from paravent.discord.replies.controls import Menu, Modal
from paravent.discord.replies.requests import Request, answer, suggestions
from paravent.store.discord import setup
from paravent.store.discord.credentials import BotToken
from paravent.store.seats import discord_codes

BOT = BotToken("100000000000000001", "token")
_ids = count(200000000000000001)


def code_for(seat):
    setup.set_bot(seat.campaign, BOT)
    discord_codes.new_code(seat)
    return discord_codes.code_of(seat)


class Shown:
    def __init__(self, parts, in_place=True):
        self.in_place, self.text = in_place, _plain("\n".join(part.content for part in parts))
        self.parts, rows = parts, parts[-1].rows
        self.menus = [row for row in rows if isinstance(row, Menu)]
        self.buttons = [button for row in rows if not isinstance(row, Menu) for button in row]
        self.labels = [_plain(button.label) for button in self.buttons if not button.disabled]
        assert all(0 < len(part.content) <= 2_000 for part in parts)
        assert len(rows) <= 5
        assert all(0 < len(row) <= 5 for row in rows if not isinstance(row, Menu))
        ids = [each.id for each in (*self.menus, *self.buttons)]
        assert len(set(ids)) == len(ids)
        assert all(0 < len(id) <= 100 for id in ids)
        assert all(0 < len(button.label) <= 80 for button in self.buttons)
        for menu in self.menus:
            assert 0 < len(menu.options) <= 25
            assert all(0 < len(each.label) <= 100 and len(each.note) <= 100 for each in menu.options)
            assert menu.many or sum(each.chosen for each in menu.options) <= 1

    def button(self, label):
        found = [each for each in self.buttons if label in _plain(each.label) and not each.disabled]
        assert found, f"no {label!r} among {self.labels}, under {self.text}"
        return found[0]

    def options(self, menu):
        return {
            _plain(one.label): _plain(one.note) for each in self.menus if menu in each.label for one in each.options
        }


def _plain(text):
    return text.translate(str.maketrans("\u00a0\u202f", "  ", "\\*\u200b"))


class Player:
    def __init__(self, seat=None, language="en"):
        self.id, self.language, self.last = str(next(_ids)), language, None
        if seat:
            self.command("lier", code=code_for(seat))

    def request(self, **asked):
        return Request(BOT.token, str(next(_ids)), self.id, "someone", self.language, **asked)

    def send(self, request):
        found = answer(request)
        if isinstance(found, Modal):
            assert 0 < len(found.boxes) <= 5
            assert all(0 < len(label) <= 45 for label in (found.title, *(box.label for box in found.boxes)))
            assert all(0 < box.length <= 4_000 for box in found.boxes)
            return found
        self.last = Shown(*found)
        return self.last

    def command(self, name, channel="", **typed):
        return self.send(self.request(command=name, typed=typed, channel=channel))

    def suggestions(self, name, parameter, typed=""):
        return list(suggestions(self.request(command=name, focused=parameter, typed={parameter: typed})).values())

    def press(self, label, on=None):
        return self.send(self.request(control=(on or self.last).button(label).id))

    def pick(self, *labels, menu=""):
        for each in self.last.menus:
            places = [
                next((n for n, one in enumerate(each.options) if part in _plain(one.label)), None) for part in labels
            ]
            if menu in each.label and None not in places:
                return self.send(self.request(control=each.id, picked=places))
        raise AssertionError(f"no {labels} in {self.last.options(menu)}, under {self.last.text}")

    def fill(self, modal, **typed):
        assert typed.keys() <= {box.name for box in modal.boxes}
        return self.send(self.request(control=modal.id, typed={box.name: box.value for box in modal.boxes} | typed))
