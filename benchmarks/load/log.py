"""What the phones note as they play, and the times at which they do things."""

import asyncio
from collections import Counter, defaultdict
from random import Random
from time import perf_counter


class Log:
    """Durations by name, in seconds, counts of what was done, and all that went wrong."""

    def __init__(self):
        self.times, self.errors, self.done = defaultdict(list), Counter(), Counter()
        self._tasks = set()

    def since(self, start, name):
        self.times[name].append(perf_counter() - start)

    def p95(self, name):
        """In milliseconds."""
        times = sorted(self.times[name])
        return 1000 * times[int(0.95 * len(times))] if times else float("nan")

    def spawn(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.errors[repr(error)] += 1


async def open_loop(log, seconds, rate, work):
    """Requests come at random times, whether or not earlier ones were answered. The times are the same in each run."""
    random, start, tasks = Random(1), perf_counter(), []
    for due in sorted(random.uniform(0, seconds) for _ in range(round(seconds * rate))):
        await asyncio.sleep(start + due - perf_counter())
        tasks.append(log.spawn(work()))
    await asyncio.wait(tasks)
