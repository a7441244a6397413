"""Rules that Golly does not run as they are written, here and in bgolly."""

import json
import warnings
from base64 import b64encode
from random import Random

import pytest

from support.golly import bgolly_population
from tilelife import read_pattern, write_rle

R_PENTOMINO = "x = 3, y = 3, rule = {}\nb2o$2o$bo!\n"
MOST = {"": 8, "H": 6, "V": 4}


def counting(random, letter, stays):
    most = MOST[letter]
    birth, survival = (
        "".join(str(n) for n in range(1, most) if random.random() < 0.5) for _ in "bs"
    )
    return f"B0{birth}/S{survival}{str(most) * stays}{letter}"


def hensel(random, _, stays):
    birth, survival = (
        "".join(f"{n}{random.choice('-c')}{random.choice('eaikn')}" for n in range(2, 7))
        for _ in "bs"
    )
    return f"B0{birth}/S{survival}{'8' * stays}"


def a_map(random, letter, stays, is_born=True):
    size = 2 << MOST[letter]
    bits = is_born << size - 1 | random.getrandbits(size - 2) << 1 | stays
    return "MAP" + b64encode(bits.to_bytes(size // 8)).decode().rstrip("=")


def soup(random, rule):
    rows = ("".join(random.choices("bo", k=7)) for _ in range(6))
    return f"x = 7, y = 6, rule = {rule}\n{'$'.join(rows)}!\n"


def assert_golly_agrees(file, text):
    """On the file, and then on ours, which is written in an odd generation."""
    board = read_pattern(text).board()
    for generations in (3, 12):
        file.write_text(text)
        board.step(generations)
        assert board.population == bgolly_population(file, generations), text
        text = write_rle(board)


@pytest.mark.parametrize("stays", [False, True])
@pytest.mark.parametrize("grid", ["", ":T13,12", ":T0,12"])
@pytest.mark.parametrize(
    ("make", "letter"), [(hensel, ""), *((make, it) for make in (counting, a_map) for it in MOST)]
)
def test_b0_runs_as_in_golly(tmp_path, make, letter, grid, stays):
    random = Random(f"{letter}{grid}{stays}")
    assert_golly_agrees(tmp_path / "b0.rle", soup(random, make(random, letter, stays) + grid))


@pytest.mark.parametrize(
    "rule",
    [
        "B013/S23:K13*,12",
        "B0123478/S34678:K13,12*",
        # Larger than Life takes B0 literally.
        "R1,C0,M0,S2..3,B0..3,NM:T16,16",
        "R2,C0,M0,S2..13,B0..3,NM:T16,16",
    ],
)
def test_b0_on_other_grids(tmp_path, rule):
    (file := tmp_path / "b0.rle").write_text(soup(Random(1), rule))
    board = read_pattern(file.read_text()).board()
    board.step(5)
    assert board.population == bgolly_population(file, 5)


@pytest.mark.parametrize("states", ["", "/2", "/3", "/2:T13,12"])
@pytest.mark.parametrize("letter", MOST)
def test_a_map_is_read_as_the_algorithm_that_takes_it_does(tmp_path, letter, states):
    random = Random(letter)
    rule = a_map(random, letter, stays=False, is_born=False) + states
    assert_golly_agrees(tmp_path / "map.rle", soup(random, rule))


@pytest.mark.parametrize(
    ("rule", "generations", "population"),
    [
        ("B0123478/S34678:T16,16", 2, 8),
        ("B0123478/S34678", 2, 8),
        ("B03/S23", 5, 22),
        ("MAPRAZlQuw4AI0zHf07JyQWMQ/2", 3, 13),
    ],
)
def test_run_gives_gollys_population(cli, tmp_path, rule, generations, population):
    file = tmp_path / "r.rle"
    for text, options in (R_PENTOMINO.format(rule), []), ("b2o$2o$bo!", ["--rule", rule]):
        file.write_text(text)
        ran = cli("run", file, "-n", generations, "--json", *options)
        assert json.loads(ran.out)["population"] == population


@pytest.mark.parametrize("grid", [":T0,16", ":T16,0", ":K16*,16"])
@pytest.mark.parametrize(
    "rule", ["R1,C0,M0,S2..3,B3..3,NM", "R1,C3,M1,S2..3,B2..3,NN", "1,3,3,3,4"]
)
def test_a_grid_that_larger_than_life_lacks_is_warned_of_at_range_1(rule, grid):
    with pytest.warns(UserWarning, match="Golly has no .* at range 1"):
        read_pattern(R_PENTOMINO.format(rule + grid))
    with pytest.warns(UserWarning, match="Golly has no .* at range 1"):
        read_pattern("b2o$2o$bo!", rule=rule + grid)
    with warnings.catch_warnings(action="error"):
        read_pattern(R_PENTOMINO.format(f"{rule}:T16,16"))
        read_pattern(R_PENTOMINO.format(f"B3/S23{grid}"))
