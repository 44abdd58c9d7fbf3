"""Where an outbox's items go: the channel, or one person."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import hikari
from hikari.impl import RESTClientImpl

from paravent.store.discord.setup import State, Trouble
from paravent.store.models import Campaign, OutboxItem

P = TypeVar("P")  # all that one message holds. Its `repr` tells whether it has changed.


@dataclass(frozen=True)
class Wanted(Generic[P]):
    """How one subject, such as an entry, should read on Discord now. With no parts, its messages are deleted."""

    subject: str
    parts: Sequence[P]
    may_post: bool = True  # otherwise nothing happens unless it has been sent before
    may_edit: bool = True  # otherwise what has been sent stays as it is


class Destination(ABC, Generic[P]):
    """A frozen dataclass. Its coroutines each make one request, and `wanted` and the notes run in the worker."""

    campaign: Campaign

    @property
    @abstractmethod
    def to(self) -> str:
        """As its items name it."""

    @property
    @abstractmethod
    def address(self) -> str:
        """Messages that were sent under another cannot be changed."""

    @abstractmethod
    def wanted(self, item: OutboxItem) -> Iterable[Wanted[P]]:
        """Asked again before each request, until Discord shows all of it."""

    @abstractmethod
    def client(self, rest: hikari.RESTApp) -> RESTClientImpl: ...

    @abstractmethod
    async def post(self, client: RESTClientImpl, part: P, nonce: str, *, is_repeat: bool) -> hikari.Message:
        """A repeat follows an attempt whose reply never came. It has the same nonce."""

    @abstractmethod
    async def edit(self, client: RESTClientImpl, message: int, part: P) -> hikari.Message: ...

    @abstractmethod
    async def delete(self, client: RESTClientImpl, message: int) -> None: ...

    @abstractmethod
    def closed_by(self, error: hikari.HTTPResponseError) -> State | None:
        """The state to note if nothing more can be sent here. What waits is then kept."""

    @abstractmethod
    def note_state(self, state: State, message: hikari.Message | None = None) -> None: ...

    @abstractmethod
    def note_trouble(self, trouble: Trouble, item: OutboxItem) -> None:
        """One message went wrong, and the next ones go on."""
