"""Steps in percent."""

import pytest

SPEC = """
given: {w: [0.6, 0.4], r: RATES, bonus: 0.01}
steps:
  portfolio: FORMULA
  total: {formula: portfolio + bonus, unit: percent}
"""
WEIGHTED_SUMS = ["w @ r", "sum(w*r)"]


@pytest.mark.parametrize("formula", WEIGHTED_SUMS)
def test_a_weighted_sum_of_fractions_gives_a_percentage(build, formula):
    built = build(SPEC.replace("RATES", "[0.05, 0.1]").replace("FORMULA", formula))
    assert built.status == 0, built.errors
    assert built.shown["total"] == "8"  # 3% + 4% + 1%


@pytest.mark.parametrize("formula", WEIGHTED_SUMS)
def test_a_weighted_sum_of_bare_percentages_is_refused(build, formula):
    built = build(SPEC.replace("RATES", "[5, 10]").replace("FORMULA", formula))
    assert "could mean 40% here" in built.errors
