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
