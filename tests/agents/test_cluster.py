"""A real Dask scheduler and two workers, on loopback."""

import os
import subprocess
import sys
import time

import pytest

from hani_catalog import run
from hani_catalog.agents import cluster
from tests.scenario_kit import ROOT, flat

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard"]


def test_a_cluster_gives_the_local_results_even_if_a_worker_is_killed(tmp_path, monkeypatch):
    folder = flat(tmp_path / "Flat")
    agents = ["MiCRO", "tests.agents.unruly.KillsItsDaskWorker"]
    local = run(folder, agents, steps=20, repeats=3, jobs=1)

    monkeypatch.setattr(cluster, "UNDER_WAY", 5)
    environment = os.environ | {"KILLS_UNLESS": str(tmp_path / "killed"), "PYTHONPATH": str(ROOT)}
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads", "1", "--no-nanny"]
        workers = [subprocess.Popen([*command, *LOOPBACK], env=environment, cwd=tmp_path) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2)
            remote = run(folder, agents, steps=20, repeats=3, scheduler=address, out=tmp_path / "out")
            assert sorted(worker.poll() is None for worker in workers) == [False, True]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()

    assert len(remote) == 12
    assert [score.result for score in remote] == [score.result for score in local]


def test_a_lost_scheduler_stops_the_run_in_one_line_and_keeps_its_results(tmp_path):
    announced, saved = tmp_path / "scheduler.json", tmp_path / "out" / "results.jsonl"
    dask = [sys.executable, "-m", "dask"]
    common = [*LOOPBACK, "--scheduler-file", announced]
    scheduler = subprocess.Popen([*dask, "scheduler", *common, "--port", "0", "--dashboard-address", "127.0.0.1:0"])
    worker = subprocess.Popen([*dask, "worker", *common, "--nthreads", "1", "--no-nanny"], cwd=tmp_path)
    started = [scheduler, worker]
    try:
        with distributed.Client(scheduler_file=str(announced), set_as_default=False) as client:
            address = client.scheduler.address
        terms = ["--agents", "MiCRO", "--repeats", "1000", "--jobs", "2", "--scheduler", address, "--out", saved.parent]
        command = [sys.executable, "-c", "from hani_catalog.cli import main; main()", "run", flat(tmp_path / "Flat")]
        running = subprocess.Popen([*command, *terms], stderr=subprocess.PIPE, text=True)
        started.append(running)
        while running.poll() is None and not (saved.exists() and saved.stat().st_size):
            time.sleep(0.02)
        scheduler.kill()
        _, said = running.communicate(timeout=120)
    finally:
        for process in started:
            process.kill()
            process.wait()

    assert running.returncode == 1
    assert f"The connection to the scheduler at {address} was lost." in said
    assert "Traceback" not in said
    assert saved.read_text().endswith("}\n")
