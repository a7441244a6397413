import csv
import io
import random
import re
from html import unescape
from itertools import pairwise

import pytest
from babel.numbers import format_decimal

from support.sources import figure
from tilelife.errors import LimitError, TileLifeError
from tilesite.computing.charts import axes
from tilesite.figures.plot import chart_of
from tilesite.mistakes import BuildError, Place, SourceError
from tilesite.reading.options import Options
from tilesite.reading.sheets import MAX_ROWS, read_csv, sheet_of
from tilesite.reading.source import Source

CLEAN = "size,soups,durée\n1,1250,0.5\n2,980,\n3,1500000,-2.25\n"
VALUES = {"soups": [(1, 1250), (2, 980), (3, 1500000)], "durée": [(1, 0.5), (2, None), (3, -2.25)]}


def drawn(sheet, **given):
    options = Options(Place("index.md"))
    options.update(given)
    return chart_of(sheet, options)


def values(chart):
    return {name: [(it.x, it.y) for it in data] for name, data in chart.series}


@pytest.fixture
def chart(tmp_path):
    def of(data, **options):
        (tmp_path / "a.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return drawn(read_csv(Source(tmp_path), "a.csv"), **options)

    return of


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "My results,,\n,,\n" + CLEAN.replace("\n", ",\n\n") + ",,\n",
        "size;soups;durée\n1;1.250;0,5\n2;980;\n3;1.500.000;-2,25\n",
        "size;soups;durée\n1;1\u202f250;,5\n2;980;#N/A\n3;1,5E+06;−2,25\n",
        'size, soups, durée\n3, "1,500,000" , (2.25)\n1, "1,250", .5\n2, 980\n',
        'size,soups,durée\n1,1250,"0,5"\n2,980,NA\n3,1500000,"-2,25"\n',
        ",size,soups,durée\n0,1,1250,0.5\n1,2,980,\n2,3,1500000,-2.25\n",
    ],
)
def test_every_way_of_saving_gives_one_chart(chart, saved):
    assert values(chart(saved)) == VALUES


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE"])
def test_numbers_are_read_as_each_country_writes_them(chart, locale):
    dice = random.Random(locale)
    for delimiter in ",;\t":
        numbers = [round(dice.uniform(-1, 1) * 10 ** dice.randrange(9), 2) for _ in range(40)]
        rows = [("x", "y"), *enumerate(format_decimal(it, locale=locale) for it in numbers)]
        csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows(rows)
        assert values(chart(saved.getvalue())) == {"y": list(enumerate(numbers))}


@pytest.mark.parametrize(
    ("saved", "line", "cause"),
    [
        ("x,y\n1,2\n2,3 °C\n".encode("cp1252"), 3, "UTF-8"),
        (b"PK\3\4\0\0", 1, "save it as CSV"),
        ("x;y\n1;12\n2;1,234\n", 3, "decimal: comma"),
        ("x;y\n1;1,5\n2;2.5\n", 3, "with a decimal comma"),
        ("x,y\n1,1,234\n", 2, "3 cells under 2 headings"),
        ("x,y\n1,2\n\n2,#DIV/0!\n", 4, "not a number"),
        ("x,y\n1,50%\n2,45\n", 3, "no unit"),
        ("x,y\n1,2\n2,3\nTotal,5\n", 4, "'Total'"),
        ("x,y\n1,2\n,3\n", 3, "nothing under 'x'"),
        ("x,y\n1,2\n1,3\n", 3, "comes twice"),
        ('x,y\n1,"2\n2,3\n', 2, "quotes"),
        ("x,y\n1,1e999\n", 2, "range"),
        ("1,2\n3,4\n", 1, "name the columns"),
        ("x,y\n", 1, "rows under it"),
        ("day,y\n01/01/2024,1\n01/02/2024,2\n", 3, "day may come first"),
    ],
)
def test_a_doubtful_file_gets_its_line_and_cause(chart, saved, line, cause):
    with pytest.raises(SourceError, match=cause) as caught:
        chart(saved)
    assert caught.value.place == Place("a.csv", line)


def test_the_author_settles_a_doubtful_mark(chart):
    assert values(chart("x;y\n1;1,234\n", decimal="comma")) == {"y": [(1, 1.234)]}
    assert values(chart("x;y\n1;1,234\n", decimal="point")) == {"y": [(1, 1234)]}


def test_percentages_stay_percentages(chart):
    shares = chart("x;y\n1;0\n2;12,5 %\n3;7%\n")
    assert values(shares) == {"y": [(1, 0), (2, 0.125), (3, 0.07)]}
    assert [texts for _, texts in shares.table()] == [["0%"], ["12.5%"], ["7%"]]


@pytest.mark.parametrize(
    "days",
    ["2024-01-02 2024-03-31", "2.1.2024 31.3.2024", "1/2/24 3/31/24", "02-Jan-24 31-Mar-24"],
)
def test_dates(chart, days):
    dated = chart("day,y\n{},1\n{},2\n".format(*days.split()))
    assert list(dated.rows.values()) == ["2024-01-02", "2024-03-31"]
    assert [(dated.x.percent(at), text) for at, text in dated.x.ticks] == [
        (round(100 * 30 / 89, 2), "2024-02"),
        (round(100 * 59 / 89, 2), "2024-03"),
    ]


def test_tilings_are_not_taken_for_dates_or_numbers(chart):
    names = ["3.12.12", "4.8.8", "3.6.3.6"]
    bars = chart("tiling,ships\n" + "".join(f"{name},1\n" for name in names), marks="bars")
    assert list(bars.rows.values()) == names


def test_a_column_may_tell_the_series_apart(chart):
    saved = "tiling,x,y\nsquare,1,5\ncairo,1,6\nsquare,2,7\n"
    assert values(chart(saved, by="Tiling")) == {"square": [(1, 5), (2, 7)], "cairo": [(1, 6)]}


@pytest.mark.parametrize(
    "value",
    [
        [1.234, 7],
        {"0": 1.234, "1": 7},
        [[0, 1.234], [1, 7]],
        [["n", "y"], [0, 1.234], [1, 7]],
        {"n": [0, 1], "y": [1.234, 7]},
        [{"n": 0, "y": 1.234}, {"n": 1, "y": 7}],
        {"y": {"0": 1.234, "1": 7}},
    ],
)
def test_each_shape_of_a_value(value):
    assert values(drawn(sheet_of("y", value))) == {"y": [(0, 1.234), (1, 7)]}


@pytest.mark.parametrize("value", [3, [], "a", [[[1]]], [[1, 2], [3]], {"a": [1], "b": []}, [[]]])
def test_other_values_are_refused(value):
    with pytest.raises(TileLifeError, match="found"):
        drawn(sheet_of("found", value))


def test_limits(chart):
    with pytest.raises(LimitError, match="20,000 rows"):
        chart("x,y\n" + "1,2\n" * (MAX_ROWS + 1))
    with pytest.raises(LimitError, match="8 series"):
        chart("x,a,b,c,d,e,f,g,h,i\n" + ",".join("1" * 10))
    with pytest.raises(SourceError, match="no logarithm"):
        chart("x,y\n1,0\n", log="y")


def test_an_axis_holds_its_values_and_its_labels_tell_the_truth():
    dice = random.Random(1)
    raised = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
    for _ in range(1500):
        size, make = 10.0 ** dice.randint(-30, 30), dice.choice([axes.linear, axes.logarithmic])
        start = dice.choice([0, 1, 1000] if make is axes.logarithmic else [-1, -0.5, 0, 1000])
        numbers = [size * (start + dice.random() ** 3) for _ in range(dice.randint(1, 3))]
        axis = make(numbers, across=dice.random() < 0.5)
        assert all(0 <= axis.percent(it) <= 100 for it in [*numbers, *dict(axis.ticks)])
        assert 2 <= len(axis.ticks) <= 7
        assert all(a[0] < b[0] for a, b in pairwise(axis.ticks))
        for value, text in axis.ticks:
            typed = re.sub("×?10(?=[⁻⁰¹²³⁴-⁹])", lambda it: "1e"[it[0] != "10" :], text)
            assert float(typed.translate(raised)) == pytest.approx(value, rel=1e-12, abs=0)


def test_marks_lie_where_their_values_say(chart):
    lines = chart("x,y\n0,0\n1,10\n2,\n3,20\n4,30\n")
    assert lines.path(lines.series[0]) == "M0,100 25,66.67M75,33.33 100,0"
    logs = chart("x,y\n1,1\n10,100\n100,10000\n", log="x y")
    assert logs.path(logs.series[0]) == "M0,100 50,50 100,0"
    bars = chart("x,y\na,3\nb,-1\n", marks="bars")
    assert [(top, height) for _, top, _, height in bars.bars(0)] == [(0, 75), (75, 25)]


def test_a_page_holds_the_chart_as_text_and_follows_its_file(build):
    files = {"index.md": figure(kind="plot", data="data/a.csv", y="<b>, c")}
    for number in (1, 2):
        files["data/a.csv"] = f"<i>,<b>,c,secret\n</svg><script>,{number},3,99\n"
        site = build(files)
        page = site["index.html"].decode()
        cells = re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", page)
        assert list(map(unescape, cells)) == ["<i>", "<b>", "c", "</svg><script>", str(number), "3"]
        assert not re.search("<[bi]>|</svg><script>|secret", page)
        assert not any(name.endswith(".csv") for name in site)


def test_a_build_names_the_line_of_the_file_or_of_the_option(build):
    page = figure("a", kind="plot", data="a.csv") + figure("b", kind="plot", data="b.csv")
    with pytest.raises(BuildError, match=r"(?s)a\.csv:3: 'x'.*index\.md:9: .*mean 'a\.csv'"):
        build({"index.md": page, "a.csv": "x,y\n1,2\n2,x\n"})
