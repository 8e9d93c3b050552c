import errno
import json
import os
import shutil
import signal
import threading
import time
from pathlib import Path

import pytest
import qipan
from distributed import Client, Event, LocalCluster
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
    assert distributed.count(question, client, blocks=4, progress=kill_half_way) == question.solve().count
    assert not victims


def test_split_tables_give_the_whole_count(client):
    holes = ["*" + "." * 13] + ["." * 14] * 10 + ["*" * 14, "..*" + "*" * 11]
    for question in [
        qipan.Question.colourings((12, 13), run=3),
        qipan.Question.colourings((8, 8), colours=3, run=3, mod=2**62),
        qipan.Question.colourings(holes, run=3, mod=MODULUS),
    ]:
        assert "regrouped" in distributed.explain(question, client, blocks=2)
        assert distributed.count(question, client, blocks=2) == question.solve().count
    with pytest.raises(ValueError, match="dense table"):
        distributed.count(qipan.Question.placements("queen", (6, 6), pieces=6), client, blocks=2)


def test_a_budget_splits_a_table_and_a_wrong_keyword_is_refused(client):
    question = qipan.Question.colourings((14, 14), run=3, mod=MODULUS)
    with pytest.raises(TypeError, match="mod"):
        distributed.count(question, client, blocks=2, mod=7)
    question = qipan.Question.colourings((18, 18), run=3, mod=MODULUS)
    assert "Dask: " in distributed.explain(question, client, memory=5e5)
    assert distributed.count(question, client, memory=5e5) == question.solve().count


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
    assert distributed.count(question, client, checkpoint=tmp_path, progress=reports.append) == question.solve().count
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
    def interrupt(*_, **__):
        wait_until(lambda: running(client))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("distributed.wait", interrupt)
        distributed.count(qipan.Question.colourings((24, 9000), run=3, mod=7), client)
    wait_until(lambda: not running(client))


def test_workers_get_the_clients_files(client, tmp_path, monkeypatch):
    files = {
        "board": ("\n".join(["." * 12] * 12), "\n".join(["*" + "." * 11] + ["." * 12] * 11)),
        "regions": ("aab\nccc", "abb\nabb"),
        "shapes": ("##", "###"),
        "cover": ("a b\na\nb\na b", "a\na"),
    }
    folders = [tmp_path / "client", tmp_path / "workers"]
    for side, folder in enumerate(folders):
        folder.mkdir()
        for name, texts in files.items():
            (folder / name).write_text(texts[side])
    monkeypatch.chdir(folders[0])
    client.run(os.chdir, folders[1])
    for question, options in [
        (qipan.Question.colourings(Path("board"), run=3), {}),
        (qipan.Question.colourings(qipan.Board(Path("board")), run=3), {"blocks": 2}),
        (qipan.Question.colourings((2, 3), regions=Path("regions"), each="region: sum == 1"), {}),
        (qipan.Question.tilings(Path("shapes"), (2, 6)), {}),
        (qipan.Question.exact_cover(Path("cover"), count=True), {}),
    ]:
        assert distributed.count(question, client, **options) == question.solve().count


def test_a_count_of_the_largest_is_not_their_size(client):
    assert distributed.count(qipan.Question.placements("queen", (6, 6), maximum=True), client) == 4


def test_the_time_limit_covers_tasks_that_have_not_begun(client):
    """No task is ever late, since none gets a thread."""
    gate = Event("gate", client)
    blockers = [
        client.submit(gate.wait, 60, workers=[worker], pure=False) for worker in client.scheduler_info()["workers"]
    ]
    wait_until(lambda: running(client) == len(blockers))
    with pytest.raises(TimeoutError, match="stopped while"):
        distributed.count(qipan.Question.colourings((4, 4), run=3), client, time_limit=0.5)
    gate.set()
    assert all(client.gather(blockers))


def test_progress_is_called_in_the_client(client):
    reports = []
    # A lock cannot be pickled, so this function cannot be sent anywhere.
    lock = threading.Lock()

    def report(done):
        with lock:
            reports.append(done)

    distributed.count(qipan.Question.colourings((12, 12), run=3), client, shards=3, progress=report)
    assert reports == sorted(reports) and reports[-1] == 1


@pytest.mark.parametrize("side", ["workers", "client"])
def test_a_full_disk_is_a_limit_and_leaves_the_last_save(client, tmp_path, monkeypatch, side):
    question = qipan.Question.colourings((12, 12), run=3)
    saving = {"blocks": 4, "checkpoint": tmp_path, "checkpoint_every": 0}
    with pytest.raises(KeyboardInterrupt):
        distributed.count(question, client, progress=stop_past(0), **saving)
    assert json.loads((tmp_path / "progress.json").read_text())["progress"]["under_way"]
    saved = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def fill_disk():
        os.fsync = refuse

    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(qipan.LimitError, match="No space left"):
        if side == "client":
            patch.setattr(os, "fsync", refuse)
        else:
            client.run(fill_disk)
        distributed.count(question, client, **saving)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == saved
    assert distributed.count(question, client, checkpoint=tmp_path, checkpoint_every=1e9) == question.solve().count


def running(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def wait_until(condition):
    for _ in range(400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")
