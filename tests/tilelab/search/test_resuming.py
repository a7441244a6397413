import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tilelab.lattice_search import plans
from tilelab.lattice_search.jobs import is_whole, work
from tilelab.lattice_search.report import LatticeReport
from tilelab.processes import process_pool
from tilelab.search.journal import Journal
from tilelab.search.runner import Runner
from tilelife import TileLifeError

BUILD = Path(__file__).parents[3] / "build.py"
SEARCH = "search", "--tiling", "3.4.6.4", "--rule", "B3/S235", "--soups", "50000", "--json"


@pytest.fixture
def plan(monkeypatch):
    monkeypatch.setattr(plans, "SOUPS_A_JOB", 500)
    return plans.LatticePlan("3.4.6.4", "B3/S235", soups=6000)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_after_ctrl_c_and_a_kill_the_same_command_ends_as_an_unbroken_run(cli, tmp_path):
    unbroken = cli(*SEARCH, "--workers", 1, "--results", tmp_path / "unbroken")
    results = tmp_path / "broken"

    def lines():
        return results.read_bytes().count(b"\n") if results.exists() else 1

    for ending, workers in ((signal.SIGINT, "2"), (signal.SIGKILL, "1")):
        before = max(1, lines())
        words = [sys.executable, BUILD, *SEARCH, "--workers", workers, "--results", results]
        run = subprocess.Popen(
            words,
            stderr=subprocess.PIPE,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_until(lambda before=before: lines() > before)
        os.killpg(run.pid, ending)
        assert b"Traceback" not in run.communicate()[1]
        assert run.returncode != 0

    resumed = cli(*SEARCH, "--workers", 1, "--results", results)
    assert json.loads(unbroken.out)["ships"]
    assert resumed.out == unbroken.out
    assert "ran 7 of 7" in unbroken.err
    assert "ran 7 of 7" not in resumed.err


def test_a_line_cut_short_is_run_again(plan, tmp_path):
    results, jobs = tmp_path / "results", plan.jobs[:3]
    whole = Runner(results, 1).run(work, jobs, "")
    results.write_bytes(results.read_bytes()[:-40])
    assert len(Journal(results).results) == 2
    assert Runner(results, 1).run(work, jobs, "") == whole
    assert len(Journal(results).results) == 3


@pytest.mark.parametrize(
    "search",
    [
        ("--tiling", "square", "--rule", "B3/S23", "--soups", 100, "--census", 5),
        ("--tiling", "square", "--rules", 3),
        ("--tiling", "hat", "--level", 3, "--rule", "B3/S23", "--soups", 20),
        ("--tiling", "hat", "--level", 3, "--rules", 3, "--soups", 5),
    ],
)
def test_a_line_of_the_wrong_shape_is_run_again(cli, tmp_path, monkeypatch, search):
    monkeypatch.setenv("TILELIFE_CACHE", str(tmp_path))
    search = *search, "--growers", 0
    whole = cli("search", *search)
    assert "ran 0 of 1" in cli("search", *search).err
    [results] = tmp_path.glob("search/*.jsonl")
    header, line = results.read_text().splitlines()
    job, result, _ = json.loads(line).values()
    wrong = [result | {key: value} for key in result for value in (None, [{}])]
    for damaged in [{}, 7, *wrong]:
        results.write_text(f"{header}\n{json.dumps({'job': job, 'result': damaged})}\n")
        again = cli("search", *search)
        assert again.out == whole.out
        assert "ran 1 of 1" in again.err


def test_no_changed_character_gives_another_result(tmp_path):
    results, job, result = tmp_path / "results", {"soups": (0, 250)}, {10: [24, 0.5], 9: "xs4_33"}
    Journal(results).add(job, result)
    whole = Journal(results).results
    assert list(whole.values()) == [{"10": [24, 0.5], "9": "xs4_33"}]
    header, line = results.read_text().splitlines()
    for at, old in enumerate(line):
        for new in set("0123456789x") - {old}:
            results.write_text(f"{header}\n{line[:at]}{new}{line[at + 1 :]}\n")
            assert Journal(results).results == {}


def test_a_census_does_a_changed_job_again(cli, tmp_path):
    results = tmp_path / "results"
    census = "census", "--soups", 3, "--workers", 1, "--results", results
    whole = cli(*census)
    start, result = results.read_text().split('"result"')
    changed = re.sub(r"(?<=[:,\[])[1-8]", "9", result, count=1)
    results.write_text(f'{start}"result"{changed}')
    again = cli(*census)
    assert (again.out, "ran 1 of 1" in again.err) == (whole.out, True)
    assert "ran 0 of 1" in cli(*census).err


def test_windows_is_given_no_more_workers_than_it_can_wait_for(monkeypatch):
    with process_pool(1):  # What it imports must see the true platform.
        monkeypatch.setattr(sys, "platform", "win32")
    # Python itself goes by `sys.platform` in refusing a 62nd worker.
    with process_pool(128) as pool:
        assert pool._max_workers == 61


def test_a_find_must_point_at_a_ship(plan):
    result = json.loads(json.dumps(work(plan.jobs[0])))
    assert is_whole(plan.jobs[0], result)
    assert not is_whole(plan.jobs[0], result | {"finds": [[0, len(result["ships"]), 1, 1]]})


@pytest.mark.parametrize("is_ours_writable", [True, False])
def test_kernels_run_where_numba_has_no_cache(monkeypatch, tmp_path, is_ours_writable):
    from numba.core import config
    from numba.core.caching import _CacheLocator

    from tilelab.search.kernels import kernel

    def refuse(self):
        if not (is_ours_writable and Path(self.get_cache_path()).is_relative_to(tmp_path)):
            raise PermissionError
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    monkeypatch.setenv("TILELIFE_CACHE", str(tmp_path))
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.setattr(_CacheLocator, "ensure_cache_path", refuse)
    assert kernel(lambda count: count + 1)(2) == 3
    assert any(tmp_path.rglob("*.nbc")) == is_ours_writable


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_failing_cluster_is_named(tmp_path, is_lost):
    from concurrent.futures import ThreadPoolExecutor

    from distributed import LocalCluster

    options = {"processes": False, "protocol": "tcp://", "dashboard_address": None}
    cluster = LocalCluster(
        host="127.0.0.1", scheduler_port=0, n_workers=int(not is_lost), **options
    )

    class Missing:
        def __init__(self):
            self.__annotations__ = {}

        def __reduce__(self):
            return __import__, ("tilelab_missing",)

    with cluster, ThreadPoolExecutor() as threads:
        runner = Runner(tmp_path / "results", scheduler=cluster.scheduler_address)
        running = threads.submit(runner.run, Missing(), [{}], "")
        if is_lost:
            wait_until(lambda: cluster.scheduler.tasks)
            cluster.close()
        with pytest.raises(
            TileLifeError, match="cluster at .* failed" if is_lost else "tilelab_missing"
        ):
            running.result(120)


def test_how_soups_are_cut_into_jobs_does_not_matter(plan, tmp_path, monkeypatch):
    runner = Runner(tmp_path / "results", 1)
    cut = LatticeReport.of(plan, runner.run(work, plan.jobs, ""))
    monkeypatch.undo()
    whole = plans.LatticePlan(plan.tiling, plan.rule, soups=plan.soups)
    assert len(whole.jobs) == 1
    assert LatticeReport.of(whole, runner.run(work, whole.jobs, "")).to_json() == cut.to_json()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes\n", "not a file"),
        ('{"format": "tilelife-search", "version": 9}\n', "version 9"),
        ('{"format": "tilelife-search", "version": "1"}\n', "version '1'"),
    ],
)
def test_another_file_is_left_alone(tmp_path, text, cause):
    other = tmp_path / "other"
    other.write_text(text)
    with pytest.raises(TileLifeError, match=cause):
        Journal(other)
    assert other.read_text() == text


def test_a_cluster_that_loses_a_worker_gives_the_same_results(plan, tmp_path):
    from concurrent.futures import ThreadPoolExecutor

    from distributed import Client, LocalCluster

    here = Runner(tmp_path / "here", 1).run(work, plan.jobs, "")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(host="127.0.0.1", scheduler_port=0, **options) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor() as threads,
    ):
        victim, pid = client.run(os.getpid).popitem()
        # Frozen first, so that it is sure to die with jobs in hand.
        os.kill(pid, signal.SIGSTOP)
        try:
            runner = Runner(tmp_path / "there", scheduler=cluster.scheduler_address)
            running = threads.submit(runner.run, work, plan.jobs, "")
            wait_until(lambda: client.processing()[victim])
        finally:
            os.kill(pid, signal.SIGKILL)
        assert running.result(120) == here
