"""Starts and stops jobs, so that those which run are those that the campaigns call for."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Self

import hikari

from paravent.discord.bot.gateway import Gateway
from paravent.discord.bot.private import Private
from paravent.discord.channel import Channel
from paravent.discord.delivery import Delivery
from paravent.discord.job import Job, Services, api_url
from paravent.discord.worker import Worker, log_failure
from paravent.store.discord import outbox, users
from paravent.store.discord.credentials import BotToken
from paravent.store.discord.setup import CLOSED, bot_of, webhook_of
from paravent.store.models import Campaign, DiscordSetup

_LONGEST_HIDDEN_WAIT = 0.1  # seconds: after a longer rate limit, what was to be sent may no longer be true
_PAUSE_AFTER_FAILURE = 5


def wanted(setups: Sequence[DiscordSetup]) -> Iterator[Job]:
    """Runs in the worker, after each change to a campaign that uses Discord."""
    for setup in setups:
        waiting, webhook = outbox.with_items(setup.campaign), webhook_of(setup)
        if webhook and outbox.CHANNEL in waiting and setup.webhook_state not in CLOSED:
            yield Delivery(Channel(setup.campaign, setup.language, webhook))
        if (bot := bot_of(setup)) and setup.bot_state not in CLOSED:
            yield Gateway(bot)
            yield from _to_players(setup.campaign, bot, waiting - {outbox.CHANNEL})


def _to_players(campaign: Campaign, bot: BotToken, waiting: set[str]) -> list[Job]:
    linked = {seat.id: user.user_id for seat, user in users.linked(campaign)} if waiting else {}
    if waiting - linked.keys():
        users.drop_ended_links(campaign)
    return [Delivery(Private(campaign, seat, linked[seat], bot)) for seat in waiting & linked.keys()]


class Jobs:
    def __init__(self, worker: Worker, on_end: Callable[[], None]) -> None:
        rest = hikari.RESTApp(url=api_url(), max_retries=0, max_rate_limit=_LONGEST_HIDDEN_WAIT)
        self._services, self._on_end = Services(worker, rest), on_end
        self._tasks: dict[Job, asyncio.Task[None]] = {}

    async def __aenter__(self) -> Self:
        await self._services.rest.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
        await self._services.rest.close()

    async def follow(self, setups: Sequence[DiscordSetup]) -> None:
        self._tasks = {job: task for job, task in self._tasks.items() if not task.done()}
        jobs = await self._services.worker.run(lambda: set(wanted(setups)))
        await self._stop(self._tasks.keys() - jobs)
        for job in jobs - self._tasks.keys():
            self._tasks[job] = asyncio.create_task(self._run(job))
            self._tasks[job].add_done_callback(lambda _: self._on_end())

    async def stop(self) -> None:
        await self._stop(set(self._tasks))

    async def _stop(self, jobs: Collection[Job]) -> None:
        tasks = [self._tasks.pop(job) for job in jobs]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, job: Job) -> None:
        try:
            await job.run(self._services)
        except Exception as error:
            log_failure(error)
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
