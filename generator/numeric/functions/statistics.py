"""The functions of lists and of matrices."""

from functools import partial
from typing import Literal

from flint import fmpq
from msgspec.structs import replace

from generator.numeric import lists, matrices
from generator.numeric.echelon import reduced
from generator.numeric.functions.function import Function, called, defined, of_lists, with_trait
from generator.numeric.values import as_list, as_truth, elements


def statistic(signature: str, notation: str, definition: str, needs: str = "") -> Function:
    return with_trait("aggregate", defined(signature, notation, definition, needs, "statistic"))


def fold(signature: str, notation: str, sign: Literal["+", "*"]) -> Function:
    function = of_lists(signature, partial(lists.fold, sign), notation, "terms", ("aggregate",))
    return replace(function, binds="loose", folds=sign)


_QUANTILE_PLACE = "(1 + (len(x) - 1)*p)"
LIST = (
    fold("sum(x)", r"\sum %1", "+"),
    fold("prod(x)", r"\prod %1", "*"),
    with_trait("like its arguments", statistic("mean(x)", r"\overline{#1}", "sum(x)/len(x)", "len(x) > 0")),
    statistic("var(x)", called("var"), "sum((x - mean(x))^2)/(len(x) - 1)", "len(x) > 1"),
    statistic("sd(x)", called("sd"), "sqrt(sum((x - mean(x))^2)/(len(x) - 1))", "len(x) > 1"),
    statistic("cov(x, y)", called("cov"), "sum((x - mean(x))*(y - mean(y)))/(len(x) - 1)", "len(x) > 1"),
    statistic(
        "cor(x, y)",
        called("cor"),
        "sum((x - mean(x))*(y - mean(y)))/sqrt(sum((x - mean(x))^2)*sum((y - mean(y))^2))",
    ),
    Function(
        "median(x)",
        called("median"),
        definition="if(mod(len(x), 2) = 1, sort(x)[(len(x) + 1)/2],"
        " (sort(x)[len(x)/2] + sort(x)[len(x)/2 + 1])/2)",
        takes="wholes",
        needs="len(x) > 0",
        steps="sorted",
        traits=("aggregate",),
    ),
    defined(
        "quantile(x, p)",
        called("quantile"),
        f"if(mod({_QUANTILE_PLACE}, 1) = 0, sort(x)[{_QUANTILE_PLACE}], sort(x)[floor({_QUANTILE_PLACE})]"
        f" + known(mod({_QUANTILE_PLACE}, 1))"
        f"*(sort(x)[ceil({_QUANTILE_PLACE})] - sort(x)[floor({_QUANTILE_PLACE})]))",
        "0 <= p <= 1",
        "sorted",
    ),
    of_lists("len(x)", lambda x: fmpq(len(as_list(x))), steps="silent", traits=("exact", "aggregate")),
    of_lists("count(condition)", lists.count, r"\#\left\{#1\right\}", "members", ("exact", "aggregate")),
    of_lists("all(condition)", lambda x: all(map(as_truth, elements(x)))),
    of_lists("any(condition)", lambda x: any(map(as_truth, elements(x)))),
    of_lists("sort(x)", lists.ordered),
    of_lists("rank(x)", lists.ranks, traits=("exact", "by row")),
    of_lists("reverse(x)", lambda x: as_list(x)[::-1]),
    of_lists("join(...)", lambda *parts: tuple(elements(parts)), traits=("makes list",)),
    of_lists("cumsum(x)", partial(lists.running, "+"), traits=("by row",)),
    of_lists("cumprod(x)", partial(lists.running, "*"), traits=("by row",)),
    of_lists("indices(x)", lists.indices, traits=("makes list",)),
    of_lists("seq(from, to)", lists.sequence, traits=("makes list",)),
    of_lists("seq(from, to, by)", lists.sequence, traits=("makes list",)),
    *(
        of_lists(
            f"arg{word}({parameters})",
            partial(lists.place_of_extreme, word == "max"),
            rf"\operatorname{{arg\,{word}}}\left(#1\right)",
            traits=("exact",),
        )
        for word in ("min", "max")
        for parameters in ("x", "x, labels")
    ),
)

MATRIX = (
    of_lists("transpose(A)", matrices.transpose, r"&1^{\mathsf{T}}"),
    of_lists("inv(A)", matrices.inverse, "&1^{-1}", "adjugate"),
    Function("det(A)", r"\det @1", matrices.determinant, takes="wholes", binds="loose", steps="cofactors"),
    defined("trace(A)", called("tr"), "sum(diag(A))"),
    defined("norm(x)", r"\left\lVert #1\right\rVert", "sqrt(sum(x^2))"),
    of_lists("rref(A)", reduced, steps="rows"),
    of_lists("diag(A)", matrices.diagonal),
    of_lists("identity(n)", matrices.identity, "I_{#1}"),
    of_lists("cbind(...)", matrices.from_columns),
    defined("column(A, j)", r"&1_{\cdot\,#2}", "transpose(A)[j]", steps="value"),
    of_lists("eigenvalues(A)", matrices.eigenvalues, steps="eigenvalues"),
    of_lists("eigenvectors(A)", matrices.eigenvectors, steps="eigenvectors"),
)
