"""Empties the outbox as the server does, but only when a test says so."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from unittest.mock import patch

from paravent.discord.delivery import Delivery
from paravent.discord.jobs import Jobs, wanted
from paravent.store.discord import setup


class _InTestsThread:
    """A worker that sees the test's own transaction."""

    def __init__(self):
        self.tasks = SimpleQueue()

    async def run(self, work, *args, **kwargs):
        self.tasks.put((done := Future(), lambda: work(*args, **kwargs)))
        return await asyncio.wrap_future(done)


def _deliveries(setups):
    """A bot's connection would never end."""
    return [job for job in wanted(setups) if isinstance(job, Delivery)]


def deliver(meanwhile=lambda: None):
    """Until no job is left. `meanwhile` runs before each use of the database."""
    worker = _InTestsThread()

    async def serve():
        ended = asyncio.Event()
        async with Jobs(worker, ended.set) as jobs:
            while await worker.run(lambda: _deliveries(setup.in_use())):
                ended.clear()
                await jobs.follow(await worker.run(setup.in_use))
                await asyncio.wait_for(ended.wait(), 45)

    with patch("paravent.discord.jobs.wanted", _deliveries), ThreadPoolExecutor(1) as pool:
        served = pool.submit(asyncio.run, serve())
        served.add_done_callback(lambda _: worker.tasks.put(None))
        for done, work in iter(worker.tasks.get, None):
            if done.set_running_or_notify_cancel():
                try:
                    meanwhile()
                    done.set_result(work())
                except Exception as error:
                    done.set_exception(error)
        served.result()
