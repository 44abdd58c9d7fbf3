"""Someone at Discord's own app, who can do only what it would let them."""

from dataclasses import dataclass, field

from tests.discord.stand_in.command_shapes import STRING
from tests.discord.stand_in.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.discord.stand_in.message_shapes import BUTTON, MENU
from tests.discord.stand_in.state import User
from tests.discord.stand_in.waiting import until


@dataclass(eq=False)
class Person(User):
    discord: object = field(default=None, repr=False)
    bot: object = field(default=None, repr=False)

    @property
    def _state(self):
        return self.discord.state

    def sees(self):
        """In the channels and in private, oldest first."""
        return [each for each in self._state.kept() if each.only_for in (None, self) and self._is_in(each.channel)]

    def private_messages(self):
        """What no other person sees: direct messages, and ephemeral answers."""
        return [each for each in self.sees() if each.only_for or each.channel in self._state.private_channels]

    def pings(self):
        return [each for each in self.sees() if each.pinged & {self.id, "everyone"}]

    def _is_in(self, channel):
        pair = self._state.private_channels.get(channel)
        return pair[1] is self if pair else self.in_server

    def command(self, name, /, *, private=False, wait=True, **values):
        command, data = self._typed(name, values, private)
        missing = [option.name for option in command.options if option.required and option.name not in values]
        assert not missing, f"/{name} cannot be sent without {missing}"
        return self._send(COMMAND, data, self._place(private), wait)

    def suggestions(self, name, option, typed="", /, *, private=False, wait=True, **values):
        command, data = self._typed(name, values | {option: typed}, private, focused=option)
        focused = _one(command.options, lambda each: each.name == option and each.autocomplete, option)
        choices = self._send(AUTOCOMPLETE, data, self._place(private), wait, focused=focused)
        return {choice.name: choice.value for choice in choices} if wait else choices

    def press(self, label, *, on=None, wait=True):
        def fits(each):
            return each.type == BUTTON and each.custom_id and label in (each.label or "")

        message, button = self._control(fits, on, f"a button {label!r}")
        data = {"component_type": BUTTON, "custom_id": button.custom_id}
        return self._send(COMPONENT, data, message.channel, wait, source=message)

    def pick(self, *labels, on=None, wait=True):
        def fits(each):
            return each.type == MENU and all(any(part in one.label for one in each.options) for part in labels)

        message, menu = self._control(fits, on, f"a menu with {labels}")
        assert menu.min_values <= len(labels) <= menu.max_values, f"this menu does not take {len(labels)} choices"
        values = [next(each.value for each in menu.options if part in each.label) for part in labels]
        data = {"component_type": MENU, "custom_id": menu.custom_id, "values": values}
        return self._send(COMPONENT, data, message.channel, wait, source=message)

    def fill(self, modal, answers=None, *, wait=True):
        opener = _one(list(self._state.interactions.values()), lambda each: each.shown is modal, "this modal")
        values = {each.custom_id: each.value or "" for each in modal.inputs}
        for name, value in (answers or {}).items():
            named = _one(modal.inputs, lambda each, name=name: name == each.custom_id or name in each.label, name)
            values[named.custom_id] = value
        rows = []
        for number, each in enumerate(modal.inputs):
            value = values[each.custom_id]
            fits = each.min_length <= len(value) <= each.max_length if value else not each.required
            assert fits, f"{each.label} does not take {value!r}"
            filled = {"type": 4, "id": 2 * number + 2, "custom_id": each.custom_id, "value": value}
            rows.append({"type": 1, "id": 2 * number + 1, "components": [filled]})
        data = {"custom_id": modal.custom_id, "components": rows}
        return self._send(MODAL_SUBMIT, data, opener.channel, wait, source=opener.source)

    def _place(self, private):
        assert private or self.in_server
        return self._state.private_channel(self.bot, self) if private else self._state.channel

    def _typed(self, name, values, private, focused=None):
        """The command or subcommand, and the interaction's data."""
        first, *path = name.split()
        command = until(lambda: self.bot.commands.get(first), f"the command /{first}")
        assert command.contexts is None or int(private) in command.contexts, f"/{first} is not offered here"
        data = level = {"id": str(list(self.bot.commands).index(first) + 1), "name": first, "type": 1}
        for step in path:
            command = _one(command.options, lambda each, step=step: each.name == step, step)
            level["options"] = [{"name": step, "type": command.type}]
            level = level["options"][0]
        if values:
            level["options"] = [_option(command, key, value, key == focused) for key, value in values.items()]
        return command, data

    def _control(self, fits, message, what):
        def newest():
            messages = [each for each in reversed(self.sees()) if message in (None, each)]
            found = ((each, one) for each in messages for one in each.controls if fits(one) and not one.disabled)
            return next(found, None)

        assert not message or newest(), f"{self.name} does not see {what} on {message}: {message.controls}"
        return until(newest, what)

    def _send(self, kind, data, channel, wait, **details):
        bot = details["source"].author if details.get("source") else self.bot
        if wait:
            until(lambda: bot.connected, "the bot to connect")
        interaction = Interaction(self._state, bot, self, channel, kind, data, **details)
        self.discord.deliver(interaction)
        return interaction.result() if wait else interaction


def _one(among, fits, what):
    found = next(filter(fits, among), None)
    assert found, f"there is no {what} among {among}"
    return found


def _option(command, name, value, focused):
    option = _one(command.options, lambda each: each.name == name, name)
    if focused:
        return {"name": name, "type": option.type, "value": value, "focused": True}
    assert option.takes(value), f"{name} does not take {value!r}"
    assert not option.choices or value in [choice.value for choice in option.choices], f"{value!r} is no choice"
    if option.type == STRING:
        assert max(option.min_length, 1) <= len(value) <= option.max_length, f"{name} takes no text of this length"
    else:
        assert option.min_value is None or value >= option.min_value
        assert option.max_value is None or value <= option.max_value
    return {"name": name, "type": option.type, "value": value}
