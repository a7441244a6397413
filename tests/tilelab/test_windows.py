"""What differs on Windows, as far as another system can show it."""

import os
import subprocess
import sys


def test_text_is_printed_whatever_the_code_page(tmp_path):
    command = [sys.executable, "-m", "tilesite", "new", "東京"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "東京".encode() in subprocess.check_output(command, cwd=tmp_path, env=environment)
