import contextlib
import threading
import time
from unittest.mock import Mock

import pytest

from gui_gym.core import workers
from gui_gym.core.workers import Workers, uninterrupted
from support.processes import wait_until


@pytest.fixture(autouse=True)
def _no_grace(monkeypatch):
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0.01)
    monkeypatch.setattr(workers, "_UNWINDING_SECONDS", 0.01)


def stop_during(pool, stuck):
    """Leave a run while one of its two jobs is in `stuck`, which calls its second argument first."""
    began = threading.Event()
    jobs = [stuck, lambda worker, _: began.wait()]
    with contextlib.closing(pool.run(jobs, lambda worker, job: job(worker, began.set))) as results:
        next(results)


def test_a_blocked_job_is_left_behind_does_nothing_more_and_closes_what_it_kept():
    release, kept, record = threading.Event(), Mock(), Mock()

    def stuck(worker, begin):
        worker.keep("env", lambda: kept)
        begin()
        release.wait()
        record()

    with contextlib.closing(Workers(2)) as pool:
        stop_during(pool, stuck)
        assert [made for _, made in pool.run("ab", lambda worker, _: worker.keep("env", Mock))].count(
            kept
        ) == 0
        release.set()
        wait_until(lambda: kept.close.called)
    assert not record.called and kept.close.call_count == 1


def test_tidying_is_waited_for():
    tidied = Mock()

    def tidy(worker, begin):
        with uninterrupted():
            begin()
            time.sleep(0.3)
            tidied()

    with contextlib.closing(Workers(2)) as pool:
        stop_during(pool, tidy)
        assert tidied.called
