import pytest

from generator.errors import WorkedError
from generator.expr.parse import parse
from generator.expr.tree import Label, Neg, Num
from generator.spec.load import load_text


@pytest.fixture
def column(tmp_path):
    def read(content, more=""):
        (tmp_path / "my data.csv").write_bytes(content.encode())
        spec = f"given:\n  y: {{csv: my data.csv, column: y{more}}}\nsteps: {{a: sum(y)}}"
        return load_text(spec, tmp_path / "spec.yaml").given["y"].value.tree

    return read


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,1200.5\n2,-3\n",
        "\ufeffy,x\r\n1200.5,1\r\n-3,2",
        "x;y\n1;1200.5\n2;-3\n",
        "x\ty\n1\t1200.5\n2\t−3\n",
        "x;y\n1;1200,5\n2;-3\n",
        "x;y\n1;1.200,5\n2;-3\n",
        "x;y\n1;1\u00a0200,5\n2;-3\n",
        'x,y\n1,"1200,5"\n2,-3\n',
        'x, y\n1, "1,200.5"\n2 , -3 \n',
        "Sales, by year\n\nx,y\n1,1200.5\n,\n\n2,-3\n,\n",
        "y,,\nx,y,\n1,1200.5,\n2,-3,\nSource: us,,\n",
        ";\n\n;\n \nx;y\n;\n;\n1;1200.5\n;\n;\n\n;-3\n",
        "sep=;\nx; Y \n1;1200.5\n2;-3\n",
        "y\n1200,5\n-3\n",
        "y\n1,200.5\n-3\n",
        '"weight, kg";y\n1;1200,5\n2;-3\n',
        'note,y\n"two\nlines",1200.5\n5" nail,-3\n',
    ],
)
def test_every_way_of_saving_gives_the_same_column(column, content):
    assert column(content) == parse("[1200.5, -3]")


@pytest.mark.parametrize(
    ("content", "more", "expected"),
    [
        ('x,y\n1,"1,200"\n', "", "[1200]"),
        ("x,y\n1,1.200\n", "", "[1.200]"),
        ("x;y\n0,5;1,200\n", "", "[1.200]"),
        ("x;y\n0,5;1.200\n", "", "[1200]"),
        ("x;y\n1;1,200\n2;3,5\n", "", "[1.200, 3.5]"),
        ("x;y\n1;1,200\n", ", decimal: comma", "[1.200]"),
        ("x;y\n1;1,200\n", ", decimal: point", "[1200]"),
        ("x;y\n1;1,5E-03\n2;5 %\n", "", "[1.5e-3, 5%]"),
    ],
)
def test_a_decimal_mark_is_settled_by_the_file_or_the_author(column, content, more, expected):
    assert column(content, more) == parse(expected)


def test_prices_and_labels(column):
    assert column('x,y\n1,"$1,200.50"\n2,-$3\n').items == (Num("1200.50", "$"), Neg(Num("3", "$")))
    assert column("y\nModel A\nModel B\n").items == (Label("Model A"), Label("Model B"))
    assert column("y\n1st try\nModel B\n").items == (Label("1st try"), Label("Model B"))


@pytest.mark.parametrize(
    ("content", "place", "words"),
    [
        ("x;y\n1;1,200\n", "data.csv:2:3", "decimal: comma"),
        ("x;y\n1;1,5\n2;2.5\n", "data.csv:3:3", "one decimal mark"),
        ("x,y\n1,2\n\n2,NA\n", "data.csv:4:3", "`NA` is not a number"),
        ("x,y\n1,2\n2,2024-01-05\n", "data.csv:3:3", "not a number"),
        ("x,y\n1,2\n2,3 approx\n", "data.csv:3:3", "unit"),
        ("x,y\n1,\n2,3\n", "data.csv:2:1", "no value"),
        ("x,y\n1,2\n2,1,200\n", "data.csv:3:1", "more cells"),
        ("x,y\n1,2\nTotal,2\n", "data.csv:3:1", "a total"),
        ('y,x\n1,"a\n2,b\n', "data.csv:2:1", "quote"),
        ("y,y\n1,2\n", "data.csv:1:1", "two columns"),
        ("x,y\n", "spec.yaml:2:33", "empty"),
        ("x,yy\n1,2\n", "spec.yaml:2:33", "did you mean `yy`"),
    ],
)
def test_a_doubt_is_named_at_its_line(column, content, place, words):
    with pytest.raises(WorkedError) as raised:
        column(content)
    assert place in str(raised.value)
    assert words in str(raised.value)
