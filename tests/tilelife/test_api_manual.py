import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_give_what_they_show():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0
