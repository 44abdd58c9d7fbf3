"""What a person has done, and the answers that Discord takes for it."""

import secrets
from dataclasses import dataclass, field

from tests.discord.stand_in.command_shapes import Suggestions
from tests.discord.stand_in.errors import Refused, checked, invalid
from tests.discord.stand_in.message_shapes import (
    EPHEMERAL,
    SUPPRESS_EMBEDS,
    SUPPRESS_NOTIFICATIONS,
    MessageBody,
    Modal,
    Shape,
)
from tests.discord.stand_in.messages import MOMENT, require_flags
from tests.discord.stand_in.waiting import until

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, SUGGESTIONS, MODAL = 4, 5, 6, 7, 8, 9
SECONDS_TO_ANSWER, SECONDS_OF_A_TOKEN = 3, 15 * 60
_ANSWERS = {
    COMMAND: {MESSAGE, DEFERRED_MESSAGE, MODAL},
    COMPONENT: {MESSAGE, DEFERRED_MESSAGE, MODAL},
    AUTOCOMPLETE: {SUGGESTIONS},
    MODAL_SUBMIT: {MESSAGE, DEFERRED_MESSAGE},
}
_FLAGS = EPHEMERAL | SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS
_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 31)  # to see the channel, to write in it and to use commands


class Answer(Shape):
    type: int
    data: dict | None = None


@dataclass(eq=False)
class Interaction:
    state: object = field(repr=False)
    bot: object = field(repr=False)
    user: object
    channel: int
    type: int
    data: dict
    source: object = None  # the message whose component was used
    focused: object = field(default=None, repr=False)  # the option that is being typed
    token: str = field(default_factory=lambda: secrets.token_urlsafe(48), repr=False)
    answer_type: int = 0
    original: object = None
    followups: list = field(default_factory=list)
    shown: object = None  # the latest that came of it: a message, a modal or suggestions

    def __post_init__(self):
        self.id, self.at = self.state.new_id(), self.state.clock.now

    @property
    def age(self):
        return self.state.clock.now - self.at

    def result(self):
        until(lambda: self.shown is not None or self.state.breaches, f"an answer to {self}")
        assert not self.state.breaches, "\n".join(self.state.breaches)
        return self.shown

    def answer(self, body):
        if self.answer_type:
            raise Refused(40060, "" if self._repeats_a_lost_answer() else "a second answer to one interaction")
        if self.age > SECONDS_TO_ANSWER:
            raise Refused(10062)
        answer = checked(Answer, body)
        if answer.type not in _ANSWERS[self.type] | ({DEFERRED_UPDATE, UPDATE} if self.source else set()):
            raise invalid("type", f"{answer.type} does not answer an interaction of type {self.type}")
        shown = self._carry_out(answer.type, answer.data or {})
        self.answer_type, self.shown = answer.type, shown
        return self._receipt()

    def _repeats_a_lost_answer(self):
        return any(self.token in each.path and each.dropped for each in self.state.received)

    def _carry_out(self, kind, data):
        if kind == MODAL:
            return checked(Modal, data)
        if kind == SUGGESTIONS:
            choices = checked(Suggestions, data).choices
            if not all(self.focused.takes(choice.value) for choice in choices):
                raise invalid("choices", "a choice has its option's type")
            return choices
        body = checked(MessageBody, data)
        require_flags(body, EPHEMERAL if kind == DEFERRED_MESSAGE else _FLAGS)
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            self.original = self._post(body if kind == MESSAGE else None, body.flags)
        else:
            self.original = self.source
        if kind == UPDATE:
            self.original.write(body)
        return self.original if kind in (MESSAGE, UPDATE) else None

    def _post(self, body, flags):
        return self.state.post(self.channel, self.bot, body, only_for=self.user if flags & EPHEMERAL else None)

    def _receipt(self):
        resource = {"type": self.answer_type}
        if self.answer_type in (MESSAGE, UPDATE):
            resource["message"] = self.original.as_json()
        return {"interaction": {"id": str(self.id), "type": self.type}, "resource": resource}

    def require_usable_token(self):
        if not self.answer_type:
            raise Refused(10015)
        if self.age > SECONDS_OF_A_TOKEN:
            raise Refused(50027)

    def follow_up(self, body):
        """After a deferred answer, the first one takes its place, and is seen by whoever sees that."""
        require_flags(body, _FLAGS)
        if self.original and self.original.loading and not self.original.deleted:
            message = self.original
            message.write(body)
        else:
            message = self._post(body, body.flags)
        self.followups.append(message)
        self.shown = message
        return message

    def message(self, id):
        if id == "@original" and self.original:
            id = str(self.original.id)
        return self.state.message(id, filter(None, [self.original, *self.followups]))

    def as_json(self):
        event = {
            "id": str(self.id),
            "application_id": str(self.bot.id),
            "type": self.type,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "channel_id": str(self.channel),
            "locale": self.user.locale,
            "app_permissions": _PERMISSIONS,
            "entitlements": [],
            "attachment_size_limit": 10 * 2**20,
        }
        return event | self._place() | ({"message": self.source.as_json()} if self.source else {})

    def _place(self):
        user, guild = self.user.as_json(), str(self.state.guild)
        if self.channel in self.state.private_channels:
            channel = {"id": str(self.channel), "type": 1}
            return {"context": 1, "channel": channel, "user": user, "authorizing_integration_owners": {"0": "0"}}
        return {
            "context": 0,
            "channel": {"id": str(self.channel), "type": 0, "name": "table", "permissions": _PERMISSIONS},
            "guild_id": guild,
            "guild_locale": "en-US",
            "member": {"user": user, "roles": [], "joined_at": MOMENT, "permissions": _PERMISSIONS, "flags": 0},
            "authorizing_integration_owners": {"0": guild},
        }
