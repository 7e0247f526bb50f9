"""Short specs that pass a limit, each with some words of its refusal."""


def lines(count, line):
    return "".join(f"  {line.format(at=at, next=at + 1)}\n" for at in range(count))


def table(rows, formula, more=""):
    return f"steps:\n  T:\n    rows: {{k: {{from: 1, to: {rows}}}}}\n    steps:\n      c: {formula}\n{more}"


def maths(tex):
    return f"steps: {{a: 1}}\nproblem: |\n  See \\[{tex}\\]"


LONG = "seq(1, 2000)"
SIZES = {
    "file": ("steps: {a: 1}\n#" + "x" * 2_000_000, "2,000,000 bytes"),
    "nesting": ("given:\n  x: " + "[" * 50_000 + "]" * 50_000, "30 deep"),
    "aliases": (
        "given:\n  a0: &a0 [1, 2]\n" + lines(40, "a{next}: &a{next} [*a{at}, *a{at}]"),
        "200,000 characters",
    ),
    "brackets": ("steps:\n  a: " + "(" * 4000 + "1" + ")" * 4000, "40 deep"),
    "digits": ("given:\n  a: " + "7" * 9000, "1,000 digits"),
    "typed exponent": ("given:\n  a: 1e999999999", "beyond 1,000"),
    "tower of powers": ("steps:\n  a: 9^9^9^9", "too large"),
    "factorial": ("steps:\n  a: (10^9)!", "too large"),
    "places": ("rounding: {places: 1000000}\nsteps: {a: pi}", "cannot be used"),
    "rows": (table("10^9", "k"), "100,000 values"),
    "terms": ("steps:\n  a: sum(1/k, k, 1, 10^9)", "100,000 values"),
    "cells": (table(100_000, "k", "      d: k\n"), "200,000 cells"),
    "matrix": ("steps:\n  a: inv(identity(5000))", "60 rows"),
    "variants": ("kind: sheet\ntitle: T\nvariants: 1000000\nproblems: [{steps: {a: 1}}]", "cannot be used"),
    "sums in a triangle": ("steps:\n  a: sum(sum(j*k, j, 1, k), k, 1, 90000)", "1,000,000 operations"),
    "logarithms in a triangle": (
        "steps:\n  a: sum(sum(ln(j + k), j, 1, k), k, 1, 9000)",
        "1,000,000 operations",
    ),
    "calls that double": (
        "functions:\n  f0(x): x\n" + lines(40, "f{next}(x): f{at}(x) + f{at}(x + 1)") + "steps: {a: f40(1)}",
        "1,000,000 operations",
    ),
    "sums in sums": ("steps:\n  a: sum(2*sum(j*k, j, 1, 1000), k, 1, 1000)", "1,000,000 operations"),
    "outer product": (f"steps:\n  a: cbind({LONG}) @ transpose(cbind({LONG}))", "1,000,000 operations"),
    "lists of lists": (f"steps:\n  a: len([{', '.join(['seq(1, 90000)'] * 500)}])", "1,000,000 operations"),
    "join": (f"steps:\n  x: {LONG}\n  a: join({', '.join('x' * 600)})", "1,000,000 values"),
    "cbind": (f"steps:\n  a: cbind({LONG}, {', '.join('1' * 600)})", "1,000,000 values"),
    "indices": (f"steps:\n  i: 0*{LONG} + 1\n  a: identity(2)[i, i]", "1,000,000 values"),
    "typed list": (f"given:\n  x: [{'1, ' * 100_001}]", "100,000 items"),
    "long given": (f"given:\n  x: 5 {'m ' * 6000}", "10,000 characters"),
    "symbol": (f"given:\n  a: {{value: 1, symbol: {'x' * 1001}}}", "1,000 characters"),
    "functions in functions": (
        "functions:\n  f0(x): x\n" + lines(700, "f{next}(x): f{at}(x) + 1") + "steps: {a: f700(1)}",
        "inside one another",
    ),
    "a symbol that doubles": (
        "functions:\n  f(x): {formula: x, symbol: '{{x}}{{x}}{{x}}'}\nsteps:\n  a: "
        + "f(" * 30
        + "1"
        + ")" * 30,
        "5,000,000 characters",
    ),
    "a label, many times": (
        f"given:\n  a: {{value: 1, label: {'word ' * 20_000}}}\nsteps: {{b: a}}\nproblem: |\n"
        + lines(100, "{{{{ a | label }}}}"),
        "5,000,000 characters",
    ),
    "long name": (f"given:\n  {'a' * 1001}: 1", "1,000 characters"),
    "long maths": (maths("x^{" * 20_000 + "x" + "}" * 20_000), "10,000 characters"),
    "deep maths": (maths("(" * 300 + "x" + ")" * 300), "200 deep"),
    "open brackets": (maths("[0, 1[ " * 9), "16 brackets open"),
    "open symbols": (
        f"symbols: {{a: '('}}\ngiven: {{a: 1}}\nsteps:\n  b: {'+'.join('a' * 18)}",
        "brackets open",
    ),
    "a sheet": (
        "kind: sheet\ntitle: T\nvariants: 10000\nproblems:\n" + lines(3, "- {{steps: {{a: {at}}}}}"),
        "more than 25,000",
    ),
    "many columns": (
        table(2000, "k", f"    show: all\n    columns: [{', '.join('c' * 500)}]"),
        "5,000,000 characters",
    ),
}
