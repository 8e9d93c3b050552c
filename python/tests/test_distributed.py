import os
import signal
import threading
import time

import pytest
import qipan
from distributed import Client, LocalCluster
from qipan import distributed


@pytest.fixture
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, resources={"MEMORY": 2**28}
    )
    with cluster, Client(cluster) as client:
        yield client


def test_a_killed_worker_costs_only_time(client):
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker():
        for _ in range(2000):
            if busy := [address for address, tasks in client.processing().items() if tasks]:
                os.kill(pids[busy[0]], signal.SIGKILL)
                return killed.append(busy[0])
            time.sleep(0.005)

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    count = distributed.count(qipan.Question.colourings((22, 22), run=3), client)
    killer.join()
    assert killed and count == qipan.count_colourings((22, 22), run=3)


def test_a_part_must_fit_a_worker(client):
    with pytest.raises(ValueError, match="no worker offers"):
        distributed.count(qipan.Question.colourings((32, 32), run=3), client)
    assert (
        distributed.count(
            qipan.Question.colourings((4, 4), block=((2, 2), lambda rows: sum(map(sum, rows)) % 4)), client, shards=3
        )
        == 23858
    )


def test_a_workers_memory_limit_is_the_budget():
    cluster = LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit=4e8
    )
    with cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        for question in [qipan.Question.colourings((32, 32), run=3), qipan.Question.placements("knight", (17, 17))]:
            with pytest.raises(qipan.LimitError):
                distributed.count(question, client)
        assert distributed.count(qipan.Question.colourings((4, 4), run=3), client) == 8100
        assert client.run(os.getpid) == workers


def test_an_interrupt_stops_the_tasks(client, monkeypatch):
    def running():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def interrupt(_):
        wait_until(running)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(client, "gather", interrupt)
        distributed.count(qipan.Question.colourings((24, 9000), run=3, mod=7), client)
    wait_until(lambda: not running())


def wait_until(condition):
    for _ in range(400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")
