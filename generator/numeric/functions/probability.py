"""The densities, probabilities and quantiles of distributions, with the names that R gives them."""

from collections.abc import Callable

from generator.numeric.functions.function import Function, called
from generator.numeric.reals import distributions
from generator.numeric.values import Value

_P = "0 < p < 1"
_BINOMIAL = "n >= 0 and n = floor(n) and 0 <= p <= 1"
_LONG_SUM = 300


def _distribution(
    signature: str, notation: str, how: str | Callable[..., Value], needs: str, shown: bool = True
) -> Function:
    compute, definition = (None, how) if isinstance(how, str) else (how, "")
    return Function(
        signature, notation, compute, definition, needs=needs, steps="definition" if shown else "value"
    )


def _probability(variable: str, relation: str = r"\le") -> str:
    return rf"P\left({variable} {relation} #1\right)"


_BIN, _POIS = r"\mathrm{Bin}\left(#2, #3\right)", r"\mathrm{Pois}\left(#2\right)"
DISTRIBUTION = (
    _distribution("dnorm(z)", r"\varphi\left(#1\right)", "exp(-z^2/2)/sqrt(2*pi)", "", shown=False),
    _distribution("dnorm(x, mu, sigma)", "", "dnorm((x - mu)/sigma)/sigma", "sigma > 0"),
    Function("pnorm(z)", r"\Phi\left(#1\right)", distributions.pnorm, traits=("tabulated",)),
    _distribution("pnorm(x, mu, sigma)", "", "pnorm((x - mu)/sigma)", "sigma > 0"),
    Function("qnorm(p)", r"\Phi^{-1}\left(#1\right)", distributions.qnorm, needs=_P, traits=("tabulated",)),
    _distribution("qnorm(p, mu, sigma)", "", "mu + sigma*qnorm(p)", "sigma > 0"),
    _distribution(
        "dt(x, df)",
        r"f_{T_{#2}}\left(#1\right)",
        "gamma((df + 1)/2)/(sqrt(df*pi)*gamma(df/2))*(1 + x^2/df)^(-(df + 1)/2)",
        "df > 0",
    ),
    _distribution("pt(x, df)", _probability("T_{#2}"), distributions.pt, "df > 0"),
    _distribution("qt(p, df)", r"t_{#1,\,#2}", distributions.qt, f"{_P} and df > 0"),
    _distribution(
        "dchisq(x, df)", r"f_{\chi^2_{#2}}\left(#1\right)", "dgamma(x, df/2, 1/2)", "df > 0", shown=False
    ),
    _distribution("pchisq(x, df)", _probability(r"\chi^2_{#2}"), "pgamma(x/2, df/2)", "df > 0", shown=False),
    _distribution("qchisq(p, df)", r"\chi^2_{#1,\,#2}", "2*qgamma(p, df/2)", f"{_P} and df > 0", shown=False),
    _distribution(
        "df(x, df1, df2)",
        r"f_{F_{#2,\,#3}}\left(#1\right)",
        "if(x < 0, 0, gamma((df1 + df2)/2)/(gamma(df1/2)*gamma(df2/2))*(df1/df2)^(df1/2)*x^(df1/2 - 1)"
        "*(1 + df1*x/df2)^(-(df1 + df2)/2))",
        "df1 > 0 and df2 > 0",
        shown=False,
    ),
    _distribution("pf(x, df1, df2)", _probability(r"F_{#2,\,#3}"), distributions.pf, "df1 > 0 and df2 > 0"),
    _distribution("qf(p, df1, df2)", r"F_{#1,\,#2,\,#3}", distributions.qf, f"{_P} and df1 > 0 and df2 > 0"),
    _distribution(
        "dbinom(k, n, p)",
        _probability(_BIN, "="),
        "if(0 <= k <= n and k = floor(k), choose(n, k)*p^k*(1 - p)^(n - k), 0)",
        _BINOMIAL,
    ),
    _distribution(
        "pbinom(k, n, p)",
        _probability(_BIN),
        f"if(k < 0, 0, k >= n, 1, k < {_LONG_SUM},"
        " sum(choose(n, j)*p^j*(1 - p)^known(n - j), j, 0, floor(k)),"
        " known(pbeta(1 - p, n - floor(k), floor(k) + 1)))",
        _BINOMIAL,
    ),
    Function("qbinom(q, n, p)", called("qbinom"), quantile_of="pbinom", needs=f"0 <= q <= 1 and {_BINOMIAL}"),
    _distribution(
        "dpois(k, lambda)",
        _probability(_POIS, "="),
        "if(k >= 0 and k = floor(k), e^-lambda*lambda^k/k!, 0)",
        "lambda >= 0",
    ),
    _distribution(
        "ppois(k, lambda)",
        _probability(_POIS),
        f"if(k < 0, 0, k < {_LONG_SUM}, e^-lambda*sum(lambda^j/j!, j, 0, floor(k)),"
        " known(gamma_tail(lambda, floor(k) + 1)))",
        "lambda >= 0",
    ),
    Function("qpois(p, lambda)", called("qpois"), quantile_of="ppois", needs="0 <= p < 1 and lambda >= 0"),
    _distribution(
        "dexp(x, rate)",
        r"f_{\mathrm{Exp}\left(#2\right)}\left(#1\right)",
        "if(x < 0, 0, rate*e^(-rate*x))",
        "rate > 0",
    ),
    _distribution(
        "pexp(x, rate)",
        _probability(r"\mathrm{Exp}\left(#2\right)"),
        "if(x < 0, 0, 1 - e^(-rate*x))",
        "rate > 0",
    ),
    _distribution("qexp(p, rate)", "", "-ln(1 - p)/rate", "0 <= p < 1 and rate > 0"),
    _distribution(
        "dgamma(x, shape, rate)",
        r"f_{\mathrm{Gamma}\left(#2, #3\right)}\left(#1\right)",
        "if(x < 0, 0, rate^shape*x^(shape - 1)*e^(-rate*x)/gamma(shape))",
        "shape > 0 and rate > 0",
    ),
    _distribution(
        "pgamma(x, shape)",
        _probability(r"\mathrm{Gamma}\left(#2, 1\right)"),
        distributions.pgamma,
        "shape > 0",
    ),
    _distribution(
        "pgamma(x, shape, rate)",
        _probability(r"\mathrm{Gamma}\left(#2, #3\right)"),
        "pgamma(rate*x, shape)",
        "rate > 0",
        shown=False,
    ),
    _distribution("qgamma(p, shape)", called("qgamma"), distributions.qgamma, f"{_P} and shape > 0"),
    _distribution(
        "qgamma(p, shape, rate)", called("qgamma"), "qgamma(p, shape)/rate", "rate > 0", shown=False
    ),
    _distribution(
        "gamma_tail(x, shape)",
        _probability(r"\mathrm{Gamma}\left(#2, 1\right)", ">"),
        distributions.gamma_tail,
        "x >= 0 < shape",
    ),
    _distribution(
        "pbeta(x, a, b)", _probability(r"\mathrm{Beta}(#2, #3)"), distributions.pbeta, "a > 0 and b > 0"
    ),
    _distribution(
        "dlnorm(x, mu, sigma)",
        r"f_{\mathrm{LN}(#2, #3)}\left(#1\right)",
        "if(x <= 0, 0, dnorm((ln(x) - mu)/sigma)/(sigma*x))",
        "sigma > 0",
    ),
    Function(
        "plnorm(x, mu, sigma)",
        _probability(r"\mathrm{LN}(#2, #3)"),
        definition="if(x <= 0, 0, pnorm((ln(x) - mu)/sigma))",
        needs="sigma > 0",
        traits=("tabulated",),
    ),
    Function(
        "qlnorm(p, mu, sigma)",
        definition="exp(mu + sigma*qnorm(p))",
        needs="sigma > 0",
        traits=("tabulated",),
    ),
    # R's defaults for the parameters that are left out.
    *(_distribution(f"{kind}exp(x)", "", f"{kind}exp(x, 1)", "") for kind in "dpq"),
    *(_distribution(f"{kind}lnorm(x)", "", f"{kind}lnorm(x, 0, 1)", "") for kind in "dpq"),
    _distribution("dgamma(x, shape)", "", "dgamma(x, shape, 1)", ""),
)
