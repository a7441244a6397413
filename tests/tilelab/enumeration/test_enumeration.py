import json

from tilelab.enumeration.pieces import pieces, vertex_figures
from tilelife.tilings import catalogue_ids, tiling
from tilelife.tilings.facts import vertex_configurations
from tilelife.tilings.symbol import FOLDER


def test_there_are_14_vertex_figures_and_44_pieces():
    assert (len(vertex_figures()), len(pieces())) == (14, 44)


def test_enumerating_again_gives_the_committed_files(cli, tmp_path):
    result = json.loads(cli("enumerate", "--k", "4", "--json", "--write", tmp_path).out)
    assert result["counts"] == [11, 20, 61, 151]
    for name in ("k2.txt", "k3.txt", "k4.txt"):
        assert (tmp_path / name).read_text() == (FOLDER / name).read_text()
    for entry in result["tilings"]:
        assert entry["vertices"] == vertex_configurations(tiling(entry["id"]))


def test_the_uniform_tilings_found_are_the_ones_shipped(cli):
    *listed, _, count = cli("enumerate", "--k", "1").out.splitlines()
    assert {line.split()[0] for line in listed} == set(catalogue_ids()[:22:2])
    assert count == "k = 1: 11 tilings"


def test_an_impossible_k_is_refused(cli, tmp_path):
    assert cli("enumerate", "--k", "0").code == 2
    assert "stop at k = 7" in cli("enumerate", "--k", "8", "--write", tmp_path).err
