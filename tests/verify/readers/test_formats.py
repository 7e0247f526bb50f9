import pytest

from generator.support.errors import WorkedError
from generator.verify.api import verify, verify_text

SUM = "<mn>2</mn><mo>+</mo><mn>2</mn><mo>=</mo><mn>5</mn>"


def found(page, format):
    return [(claim.line, claim.status) for claim in verify_text(page, format)]


def test_latex_expands_macros_and_skips_comments_and_code():
    page = r"""\newcommand{\size}{40}\newcommand{\half}[1]{\frac{#1}{2}}\def\loop{\loop\loop}
% $1 + 1 = 3$
\begin{verbatim}
1 + 1 = 3
\end{verbatim}
A 5\% share: $\half{\size} = 20$ \loop.\footnote{And $\size{} \times 2 = 90$.}
\begin{tabular}{ll} 7 & $1 + 2 = 3$ \\ \end{tabular}
\begin{align*}
a &= 3 \cdot 4 \\
  &= 13
\end{align*}"""
    assert found(page, "latex") == [(6, "correct"), (6, "wrong"), (7, "correct"), (10, "wrong")]


def test_latex_skips_a_package_s_own_code_and_a_question_s_choices():
    page = r"""\begin{pycode}
1 + 1 = 3
\end{pycode}
\choice $2 + 2 = 5$

So $2 + 3 = 6$."""
    assert found(page, "latex") == [(4, "unchecked"), (6, "wrong")]


def test_mathml_joins_a_split_number_and_mixes_with_text():
    page = """<para xmlns:m="http://www.w3.org/1998/Math/MathML">(3 &minus; 1)<sup>2</sup> ⋅
<m:math><m:mfrac><m:mn>1</m:mn><m:mn>8</m:mn></m:mfrac>
<m:mo>=</m:mo><m:mn>0</m:mn><m:mo>.</m:mo><m:mtext>5 cm</m:mtext></m:math></para>"""
    assert found(page, "xml") == [(3, "correct")]


def test_katex_is_read_once():
    page = (
        f'<p><span class="katex"><span class="katex-mathml"><math><semantics><mrow>{SUM}</mrow>'
        '<annotation encoding="application/x-tex">2+2=5</annotation></semantics></math></span>'
        '<span class="katex-html"><span>2</span>+<span>2</span>=<span>5</span></span></span></p>'
    )
    assert found(page, "html") == [(1, "wrong")]


def test_html_finds_tex_and_skips_scripts_and_footnote_marks():
    page = """<html><head><script>var a = 1 + 1 == 3</script></head><body>
<!-- 1 + 1 = 3
--><p>So \\(2 &lt; 1 + 2\\) and 3 × 4 = 12<sup><a href="#n">1</a></sup>.</p>
<script type="math/tex">2^3 = 6</script>
<table><tr><td>1</td><td>2 + 2 = 4</td><td>5</td></tr></table>"""
    assert found(page, "html") == [(3, "correct"), (3, "correct"), (4, "wrong"), (5, "correct")]


def test_mathml_inside_markdown():
    assert found(f"# Title\n\n<math>{SUM}</math>\n\n1 + 1 = 2", "markdown") == [(3, "wrong"), (5, "correct")]


def test_an_entity_cannot_read_a_file(tmp_path):
    (tmp_path / "secret").write_text("1 + 1 = 3")
    page = (
        f'<!DOCTYPE a [<!ENTITY s SYSTEM "{(tmp_path / "secret").as_uri()}">]>\n<a>&s; <p>1 + 1 = 2</p></a>'
    )
    assert found(page, "xml") == [(2, "correct")]


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "a.Rmd").write_bytes(b"\xef\xbb\xbf# A\r\n\r\n$2 + 2 = 5$\r\n")
    assert [(claim.line, claim.expected) for claim in verify(tmp_path)] == [(3, "4")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_web_page_as_word_saves_it(tmp_path, encoding):
    page = f'<meta charset="{encoding}"><p class=MsoNormal>The café’s bill: 12 × 3 ÷ 4 = 8.</p>'
    (tmp_path / "a.htm").write_bytes(page.encode(encoding))
    assert [(claim.text, claim.expected) for claim in verify(tmp_path)] == [("12 × 3 ÷ 4 = 8", "9")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rtf", b"{}", "not a kind of file"),
        ("a.txt", b"a\0b", "not text"),
    ],
)
def test_other_files_are_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WorkedError, match=message):
        verify(tmp_path / name)


@pytest.mark.parametrize("format", ["html", "xml"])
def test_lines_are_right_far_into_a_long_page(format):
    block = "<p\nid='a'>text\n<math>\n<mi>x</mi>\n</math></p>" + "\n" * 996
    assert found(f"<div>{block * 70}<p>2 + 2 = 5</p></div>", format) == [(70_001, "wrong")]


def test_a_long_markdown_page_keeps_its_fences():
    page = "text\n\n" * 990 + "```\n" + "1 + 1 = 3\n\n" * 2500 + "```\n\n2 + 2 = 5"
    assert found(page, "markdown") == [(6984, "wrong")]


def test_a_stray_display_sign_does_not_swallow_the_next_section():
    assert found("It costs $$.\n\n# Next\n\nSo 2 x 3 = 7 boxes.\n\n$$1 + 1 = 2$$", "markdown") == [
        (5, "wrong"),
        (7, "correct"),
    ]
