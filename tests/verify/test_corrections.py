"""What a finding blames, and what it would put there."""

import random
from fractions import Fraction

import pytest

from generator.verify.api import verify_text


def wrong(page):
    return [claim for claim in verify_text(page) if claim.status == "wrong"]


@pytest.mark.parametrize(
    ("page", "found", "replacement", "certain"),
    [
        (r"$(10.3)(\sin 29.1^\circ) = (10.3)(0.846) = 5.0$", "0.846", "0.486", True),
        (r"$\dfrac{1}{2} + \dfrac{1}{3} = \dfrac{2}{5}$", r"\dfrac{2}{5}", r"\dfrac{5}{6}", True),
        ("1/2 + 1/3 = 2/5", "2/5", "5/6", True),
        (r"$\frac{14}{4} = 3\frac{1}{4}$", r"3\frac{1}{4}", r"3\frac{2}{4}", False),
        (r"$2 \times 2.16 \times 10^6 = 4.23 \times 10^6$", "4.23", "4.32", True),
        (r"$2 \times 2.16 \times 10^6 = 4.32 \times 10^5$", "5", "6", False),
        (r"$18_{12} \times 7_{12} = 126_{12}$", "126", "B8", True),
        (r"$950 + 395 = 1{,}435$", "1{,}435", "1{,}345", True),
        ("Es gilt 2,5 * 3 = 7,6 und 1,5 + 1,2 = 2,7.", "7,6", "7,5", True),
        ("3 − 10 = −6", "−6", "−7", False),
        ("3 - 10 = 7", "7", "-7", True),
        ("Walk 5 km and then 300 m. So 5 km + 300 m = 5.8 km", "5.8", "5.3", True),
        (r"$(2x - 3)(x + 4) = 2x^2 - 5x - 12$", "-", "+", True),
        # The next line follows from the wrong figure, so mending it alone would break that one.
        (r"$6 \times 7 + 1 = 45 + 1 = 46$", "45", "42", False),
        # 148 is as likely to be meant as 190.
        ("32 + 158 = 180", "180", "190", False),
        ("20 + 28 + 20 = 125", "125", "68", False),
        # 7 × 9, 8 + 3 and 2(x + 4) may be what was meant.
        ("7 × 8 = 63", "63", "56", False),
        ("8 − 3 = 11", "11", "5", False),
        ("Expanding, $2(x + 3) = 2x + 8$.", "8", "6", False),
        ("Buy 17 bags of 12. That is 17 × 12 = 216.", "216", "204", True),
        ("So 7 × 8 = 54, and we pack those 54.", "54", "56", False),
        ("Solve $9x = 45$. So $x = 6$.", "6", "5", False),
        ("7 × 8 = 54", "54", "56", True),
        # The result is what 0.0014468 gives.
        (r"$0.0011468 \times 4.5 = 0.0065106$", "0.0065106", "0.0051606", False),
    ],
)
def test_the_replacement_has_the_form_of_the_figure(page, found, replacement, certain):
    [claim] = wrong(page)
    assert (claim.found, claim.replacement, claim.certain) == (found, replacement, certain)


def test_a_slip_is_reported_once_however_it_is_used():
    assert len(wrong(r"Let $a = 12 \times 12 = 154$. Then $a + 6 = 144 + 6 = 150$.")) == 1
    assert len(wrong(r"Let $a = 12 \times 12 = 154$. Then $a + 6 = 154 + 6 = 160$.")) == 1


def test_random_expansions_and_their_witnesses():
    rng = random.Random(1)
    for _ in range(40):
        a, b, c, d = (rng.randint(2, 9) for _ in range(4))
        terms = [a * c, a * d + b * c, b * d]
        page = "Expanding, $({}x + {})({}x + {}) = {}x^2 + {}x + {}$."
        assert [claim.status for claim in verify_text(page.format(a, b, c, d, *terms))] == ["correct"]
        spoiled, place = list(terms), rng.randrange(3)
        spoiled[place] += rng.randint(1, 9)
        [claim] = wrong(page.format(a, b, c, d, *spoiled))
        x = Fraction(claim.witness.removeprefix("x = "))
        assert (a * x + b) * (c * x + d) != spoiled[0] * x**2 + spoiled[1] * x + spoiled[2]
        assert claim.expected == str(terms[place])


def test_a_slip_in_any_line_of_a_random_solution_is_found_on_that_line():
    rng = random.Random(2)
    for _ in range(30):
        a, b, c, x = rng.randint(5, 9), rng.randint(1, 9), rng.randint(2, 3), rng.randint(2, 9)
        results = [(a - c) * x + b, (a - c) * x, x]
        page = "$$\\begin{{aligned}}\n{a}x + {b} &= {c}x + {first} \\\\\n"
        page += "{k}x + {b} &= {0} \\\\\n{k}x &= {1} \\\\\nx &= {2}\n\\end{{aligned}}$$"
        given = {"a": a, "b": b, "c": c, "k": a - c, "first": results[0]}
        assert not wrong(page.format(*results, **given))
        place = rng.randrange(3)
        results[place] += rng.randint(1, 5)
        assert [claim.line for claim in wrong(page.format(*results, **given))] == [3 + place]


def test_a_second_slip_is_not_put_down_to_the_first():
    claims = verify_text(r"$v = (5/8)^3 = 0.2414$, so $3v = 0.7624$.")
    assert [claim.status for claim in claims] == ["wrong", "wrong"]
