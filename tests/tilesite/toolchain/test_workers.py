import os
import subprocess
import sys

from support.sources import CHECKOUT

SCRIPT = """
import sys
from tilesite.toolchain.workers import share_out

sys.is_parent = True
print(share_out(eval, ["hasattr(__import__('sys'), 'is_parent')", "6 * 7"], ""))
"""


def test_workers_start_afresh_and_do_not_rerun_the_script(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    roots = {"PYTHONPATH": os.pathsep.join(str(CHECKOUT / root) for root in ("sim", "site"))}
    command = sys.executable, tmp_path / "script.py"
    assert subprocess.check_output(command, env=os.environ | roots, text=True) == "[False, 42]\n"
