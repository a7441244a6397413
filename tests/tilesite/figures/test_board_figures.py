import re

import pytest

from tilesite.mistakes import BuildError


@pytest.fixture
def html(build):
    return lambda text: build(text)["index.html"].decode()


def figure(**options):
    lines = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in options.items())
    return f":::figure f\n{lines}\nA caption.\n:::\n"


def test_numbers_match_published_values(html):
    known = {
        "settles pattern=r-pentomino limit=1500": "1,103",
        "population pattern=r-pentomino generation=1103": "116",
        "cycle-start rle=o$3o!": "3",
        "period pattern=pentadecathlon": "15",
        "period pattern=cairo-glider": "48",
        "degree tiling=3.3.3.3.6 sides=6": "18",
        "slots tiling=3.4.6.4": "6",
        "rule-choices tiling=square": "18",
        "rule-choices tiling=3.4.6.4 reading=per-shape": str(2 * (7 + 9 + 13)),
    }
    page = html("\n".join(f"{{{{ {number} }}}}" for number in known))
    assert re.findall(r'class="computed">([^<]*)', page) == list(known.values())


def test_frames_show_each_generations_population(html):
    page = html(figure(kind="frames", rle="o$3o!", counts="yes"))
    assert re.findall(r"(\d+)&nbsp;alive", page) == ["4", "4", "6", "6"]


def test_the_fate_table_follows_the_rule(html):
    page = html(figure(kind="fate", rule="B36/S23"))
    assert re.findall(r'scope="row">([^<]*)', page) == ["0 or 1", "2", "3", "4 or 5", "6", "7 or 8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ settles pattern=gosper-gun limit=400 }}", "has not settled"),
        ("{{ period pattern=gosper-gun limit=50 }}", "no period"),
        ("{{ degree tiling=3.4.6.4 }}", "6, 8, 12"),
        (figure(span="5000"), "index.md:.*at most 250,000 tiles"),
        (figure(centre="left"), "index.md:2: centre must be two numbers"),
        (figure(controls="play fly"), "index.md:2: controls has no 'fly'"),
        (figure(rule="B3/S23 | B2/S", label="a | b | c"), "index.md:2: rule has 2 values"),
        (figure(kind="fate", rule="B2/S/C3"), "index.md:3: .*two-state"),
        (figure(kind="neighbours", tilings="square", tiling="cairo"), "index.md:4: .*not among"),
        (figure(kind="readings", tiling="4.8.8", per_shape="4:B2/S"), "index.md:4: .*8 sides"),
        (figure(kind="planes", tiling="3.3.3.3.6", slot="8", size="20x20"), "12 cells a side"),
    ],
)
def test_mistakes_name_their_line_and_cause(html, text, message):
    with pytest.raises(BuildError, match=message):
        html(text)


@pytest.mark.parametrize("listed", ["snub square, 4.8.8", "3.3.4.3.4 4.8.8"])
def test_a_list_of_tilings_is_read_with_commas_or_spaces(html, listed):
    assert html(figure(kind="glides", tilings=listed)).count("assets/tracing-") == 2
    assert html(figure(kind="neighbours", tilings=listed)).count("assets/swatch-") == 2


def test_boards_of_different_sizes_share_one_scale_of_density(html):
    page = html(figure(pattern="block", surface="torus", size="4x4 | 8x8", show="density", stop=2))
    assert re.findall(r"<b>([\d.]+%)</b> alive", page) == ["25.0%", "6.2%"]
    assert re.findall(r"density, up to ([\d.]+%)", page) == ["25.0%", "25.0%"]
    with pytest.raises(BuildError, match="closed board"):
        html(figure(pattern="block", show="density"))
