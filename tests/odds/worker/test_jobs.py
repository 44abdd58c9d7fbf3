"""The other process: bounded in time and memory, stoppable, and never asked the same twice."""

import os
import sys
import time
from functools import partial
from itertools import count

import pytest

from paravent.odds.worker.jobs import Lane
from paravent.text.message import Refusal


@pytest.fixture
def lane():
    return Lane(seconds=60)


def finished(job):
    assert job.ended.wait(60)
    return job


def once(function, *arguments):
    """Work made of builtins alone, which any process can unpickle."""
    return partial(map, function, *([argument] for argument in arguments))


def test_work_runs_elsewhere_and_its_answer_is_kept_for_its_owner(lane):
    work = once(eval, "__import__('os').getpid()")
    job = finished(lane.submit("Ada", work))
    assert job.latest not in (None, os.getpid())
    assert lane.submit("Ada", work, allowed=lambda: False) is job
    assert (lane.find("Ada", job.id), lane.find("Bruno", job.id)) == (job, None)
    with pytest.raises(Refusal, match="too-often"):
        lane.submit("Bruno", work, allowed=lambda: False)


def test_work_that_prints_still_answers(lane):
    assert finished(lane.submit("Ada", once(eval, "print('noise', flush=True) or 3"))).latest == 3


def test_stopping_keeps_the_latest_result_and_frees_the_line(lane):
    endless, behind = lane.submit("Ada", count), lane.submit("Bruno", once(abs, -3))
    while endless.latest is None:
        time.sleep(0.02)
    lane.stop(endless)
    assert (endless.done, endless.stopped, endless.failure) == (True, True, None)
    assert finished(behind).latest == 3


def test_work_past_its_time_is_stopped():
    lane, work = Lane(seconds=0.2), once(time.sleep, 600)
    job = finished(lane.submit("Ada", work))
    assert (job.stopped, job.failure.key) == (True, "odds.too-heavy")
    assert lane.submit("Ada", work) is job  # or a page that polls would start it again for ever


def test_a_process_lost_while_idle_is_replaced(lane):
    finished(lane.submit("Ada", once(abs, -1)))
    lane._workers[0].process.kill()
    lane._workers[0].process.wait()
    assert finished(lane.submit("Ada", once(abs, -3))).latest == 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_work_past_its_memory_fails_alone(lane):
    assert finished(lane.submit("Ada", once(bytearray, 2**31))).failure.key == "odds.too-heavy"
    assert finished(lane.submit("Ada", once(abs, -3))).latest == 3


def test_one_owner_cannot_fill_the_line(lane):
    blocker = lane.submit("Bruno", once(time.sleep, 600))
    jobs = [lane.submit("Ada", once(abs, number)) for number in range(20)]
    assert [job.stopped for job in jobs] == [True] * 8 + [False] * 12
    lane.stop(blocker)
    assert finished(jobs[-1]).latest == 19


def test_one_owner_uses_one_process_and_leaves_the_other_free():
    lane = Lane(seconds=60, processes=2)
    endless = [lane.submit("Ada", once(time.sleep, seconds)) for seconds in (600, 601)]
    assert finished(lane.submit("Bruno", once(abs, -3))).latest == 3
    for job in reversed(endless):
        lane.stop(job)


def test_owners_take_turns(lane):
    counter = "next(vars(__import__('sys')).setdefault('jobs', iter(range(3))))"
    with lane._turn:  # so that all are in line before the first begins
        jobs = [lane.submit(owner, once(eval, f"{counter} # {n}")) for n, owner in enumerate("AAB")]
    assert [job.owner for job in sorted(jobs, key=lambda job: finished(job).latest)] == ["A", "B", "A"]
