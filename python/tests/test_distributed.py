import os
import shutil
import signal
import threading
import time
from pathlib import Path

import pytest
import qipan
from distributed import Client, LocalCluster
from qipan import distributed

MODULUS = 10**9 + 7
STORED = Path(__file__).parents[2] / "tests/data/format-1/split-folder"


@pytest.fixture
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, resources={"MEMORY": 2**28}
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("options", [{}, {"blocks": 4}])
def test_a_killed_worker_costs_only_time(client, options):
    mod = MODULUS if options else None
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker():
        for _ in range(2000):
            if busy := [address for address, tasks in client.processing().items() if tasks]:
                os.kill(pids[busy[0]], signal.SIGKILL)
                return killed.append(busy[0])
            time.sleep(0.005)

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    count = distributed.count(qipan.Question.colourings((22, 22), run=3, mod=mod), client, **options)
    killer.join()
    assert killed and count == qipan.count_colourings((22, 22), run=3, mod=mod)


def test_a_worker_killed_between_stages_loses_only_its_pieces(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_half_way(done):
        if done > 0.5 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    question = qipan.Question.colourings((16, 16), run=3, mod=MODULUS)
    assert distributed.count(question, client, blocks=4, progress=kill_half_way) == question.solve().value
    assert not victims


def test_split_tables_give_the_whole_count(client):
    holes = ["*" + "." * 13] + ["." * 14] * 10 + ["*" * 14, "..*" + "*" * 11]
    for question in [
        qipan.Question.colourings((12, 13), run=3),
        qipan.Question.colourings((8, 8), colours=3, run=3, mod=2**62),
        qipan.Question.colourings(holes, run=3, mod=MODULUS),
    ]:
        assert "regrouped" in distributed.explain(question, client, blocks=2)
        assert distributed.count(question, client, blocks=2) == question.solve().value
    with pytest.raises(ValueError, match="dense table"):
        distributed.count(qipan.Question.placements("queen", (6, 6), pieces=6), client, blocks=2)


def test_a_budget_splits_a_table_and_a_wrong_keyword_is_refused(client):
    question = qipan.Question.colourings((14, 14), run=3, mod=MODULUS)
    with pytest.raises(TypeError, match="mod"):
        distributed.count(question, client, blocks=2, mod=7)
    question = qipan.Question.colourings((18, 18), run=3, mod=MODULUS)
    assert "Dask: " in distributed.explain(question, client, memory=5e5)
    assert distributed.count(question, client, memory=5e5) == question.solve().value


def stop_past(share):
    def report(done):
        if done > share:
            raise KeyboardInterrupt

    return report


def test_a_stopped_count_resumes_from_its_folder(client, tmp_path):
    question = qipan.Question.colourings((12, 12), run=3)
    saving = {"blocks": 4, "checkpoint": tmp_path, "checkpoint_every": 0}
    with pytest.raises(KeyboardInterrupt):
        distributed.count(question, client, progress=stop_past(0.6), **saving)
    with pytest.raises(ValueError, match="another question"):
        distributed.count(qipan.Question.colourings((12, 13), run=3), client, **saving)

    block = next(tmp_path.glob("qipan-block-*"))
    whole = block.read_bytes()
    block.write_bytes(bytes([whole[0] ^ 1]) + whole[1:])
    with pytest.raises(ValueError, match="damaged"):
        distributed.count(question, client, **saving)
    block.write_bytes(whole)

    reports = []
    assert distributed.count(question, client, checkpoint=tmp_path, progress=reports.append) == question.solve().value
    assert min(reports) > 0.6
    assert not list(tmp_path.glob("qipan-block-*"))


def test_a_folder_in_format_one_still_resumes(client, tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "saved")
    reports = []
    count = distributed.count(
        qipan.Question.colourings((12, 12), run=3), client, checkpoint=folder, progress=reports.append
    )
    assert count == 67700979508820136911341156 and min(reports) > 0.6


def test_a_part_must_fit_a_worker(client):
    with pytest.raises(ValueError, match="no worker offers.*cluster is too small"):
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
