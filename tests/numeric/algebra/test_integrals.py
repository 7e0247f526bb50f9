"""Integrals with no closed form, against mpmath's quadrature or a known constant; and limits."""

import pytest
from mpmath import mp

from generator.expr.parse import parse
from generator.numeric.bridge import process
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals.history import is_numerical
from generator.numeric.reals.normal_form import proven_fraction
from generator.numeric.reals.rounding import round_sigfigs
from generator.support.errors import WorkedError


def value(formula):
    return evaluate(parse(formula), Scope())


def assert_digits(found, expected):
    with mp.workdps(50):
        assert abs(mp.mpf(str(round_sigfigs(found, 30))) / expected() - 1) < 1e-25


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sqrt(1 + x^3), x, 0, 1", lambda: mp.quad(lambda x: mp.sqrt(1 + x**3), [0, 1])),
        ("sin(x)/x, x, 0, 1", lambda: mp.si(1)),
        ("x^x, x, 0, 1", lambda: -mp.nsum(lambda n: (-n) ** -n, [1, mp.inf])),
        ("1/ln(x), x, 100, 2", lambda: mp.li(2) - mp.li(100)),
        ("exp(-x)/(1 + x), x, 0, inf", lambda: mp.e * mp.e1(1)),
        ("exp(1 - 2^t), t, 0, inf", lambda: mp.e * mp.e1(1) / mp.log(2)),
        ("cos(x)/sqrt(x), x, 0, 1", lambda: 2 * mp.quad(lambda t: mp.cos(t**2), [0, 1])),
        ("ln(1 - x)/x, x, 0, 1", lambda: -(mp.pi**2) / 6),
        ("x^3/(e^x - 1), x, 0, inf", lambda: mp.pi**4 / 15),
        ("1/sqrt(1 - x^4), x, 0, 1", lambda: mp.beta(0.25, 0.5) / 4),
        ("1/sqrt(1 + x^4), x, -inf, inf", lambda: mp.beta(0.25, 0.25) / 2),
        ("cbrt(x), x, -8, 1", lambda: mp.mpf("-11.25")),
        ("t*1.05^-t*e^(-0.02*t), t, 0, inf", lambda: (mp.log("1.05") + mp.mpf("0.02")) ** -2),
        ("t^2*2^t, t, -1, 3", lambda: mp.quad(lambda t: t**2 * 2**t, [-1, 3])),
        ("sqrt(1 - cos(2*x)), x, 0, 2*pi", lambda: 4 * mp.sqrt(2)),
        ("1/(1 + sin(x)^2), x, 0, pi", lambda: mp.pi / mp.sqrt(2)),
        ("floor(x), x, 0, 3.5", lambda: mp.mpf("4.5")),
    ],
)
def test_certified_digits(formula, expected):
    assert_digits(value(f"integrate({formula})"), expected)


def test_only_quadrature_is_marked_as_numerical():
    assert is_numerical(value("2*integrate(sin(x)/x, x, 0, 1)"))
    assert not is_numerical(value("integrate(x*exp(-x), x, 0, 2)"))


def test_different_integrals_over_one_range_do_not_cancel():
    centroid = value("integrate(x*exp(exp(x)), x, 0, 1)/integrate(exp(exp(x)), x, 0, 1)")
    assert_digits(
        centroid,
        lambda: mp.quad(lambda x: x * mp.exp(mp.exp(x)), [0, 1]) / (mp.ei(mp.e) - mp.ei(1)),
    )
    assert proven_fraction(centroid) is None


def test_the_same_integral_cancels_whatever_its_variable():
    ratio = value("integrate(exp(exp(x)), x, 0, pi/2)/integrate(exp(exp(t)), t, 0, pi/2)")
    assert proven_fraction(ratio) == 1


def test_normal_moments_need_no_sympy(monkeypatch):
    monkeypatch.setattr(process, "_reply", None)
    assert value("integrate(x*dnorm(x, 100, 15), x, -inf, inf)") == 100
    assert value("integrate((x - 3)^4*exp(-(x - 3)^2/8)/sqrt(8*pi), x, -inf, inf)") == 48
    assert_digits(value("integrate(x*dlnorm(x, 7, 1.5), x, 0, inf)"), lambda: mp.exp(8.125))
    assert_digits(
        value("integrate(max(x - 110, 0)*dnorm(x, 100, 15), x, -inf, inf)"),
        lambda: mp.quad(lambda x: (x - 110) * mp.npdf(x, 100, 15), [110, 200, 400]),
    )


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("limit(sin(3*x)/x, x, 0)", lambda: 3),
        ("limit((1 + 1/n)^n, n, inf)", lambda: mp.e),
        ("limit(x/sqrt(x^2 + 1), x, -inf)", lambda: -1),
        ("limit_left(abs(x)/x, x, 0)", lambda: -1),
        ("limit(x^x, x, 0)", lambda: 1),
    ],
)
def test_limit(formula, expected):
    assert_digits(value(formula), expected)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("limit(abs(x)/x, x, 0)", "-1 from the left, and to 1 from the right"),
        ("limit(1/x^2, x, 0)", "no finite value"),
        ("limit(sin(1/x), x, 0)", "oscillates"),
        ("limit(sqrt(x), x, -1)", "no values near"),
        ("integrate(1/(x + sin(x)), x, 1, inf)", "no closed form|no finite value"),
    ],
)
def test_refusal(formula, message):
    with pytest.raises(WorkedError, match=message):
        value(formula)
