import os
import sys

import pytest

from tilelab.search.runner import Runner


def whose(job) -> int:
    return os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells which cores a process has")
def test_a_search_that_is_allotted_one_core_starts_no_workers(tmp_path):
    allotted = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allotted)})
    try:
        ran_in = Runner(tmp_path / "results").run(whose, [{"job": 1}, {"job": 2}], "Test")
    finally:
        os.sched_setaffinity(0, allotted)
    assert ran_in == [os.getpid()] * 2
