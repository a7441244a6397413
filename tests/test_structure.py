"""What the structure promises to users' programs: true types, and fresh kernels."""

import os
import subprocess
import sys

from mypy import api

PROGRAM = """\
from tilelife import Board
board = Board("cairo", "B3/S23")
board.step(board.rule.states + len(board.polygon((0, 0, 0))))
board.rule.statez
Board(3.5)
"""
KERNEL = """\
from tilelab.search.kernels import kernel
from part import amount

@kernel
def total():
    return amount()

print(total())
"""
HELPER = "from tilelab.search.kernels import helper\n@helper\ndef amount():\n    return {}\n"


def test_a_users_mypy_finds_their_mistakes_and_no_others(tmp_path):
    report, _, _ = api.run(["--strict", "--config-file=", f"--cache-dir={tmp_path}", "-c", PROGRAM])
    assert [line.split(":")[1] for line in report.splitlines() if ": error" in line] == ["4", "5"]


def test_a_kernel_is_compiled_again_when_a_helper_in_another_file_changes(tmp_path):
    (tmp_path / "whole.py").write_text(KERNEL)
    for amount in (1, 22):
        (tmp_path / "part.py").write_text(HELPER.format(amount))
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        said = subprocess.check_output([sys.executable, tmp_path / "whole.py"], env=environment)
        assert int(said) == amount
    assert list(tmp_path.rglob("*.nbi"))
