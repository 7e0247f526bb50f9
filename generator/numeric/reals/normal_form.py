"""A fast proof that a value is a fraction, which settles most ties without loading sympy.

A value is rewritten as a ratio of polynomials in atoms: roots and logarithms of primes, pi,
exponentials, and calls that we know nothing about. Every rewrite is an identity, so a constant
form is a proof. Any other form proves nothing.
"""

from collections.abc import Hashable
from weakref import WeakValueDictionary

from flint import fmpq, fmpz

from generator.numeric.reals.ball import Ball, Real

_MOST_TERMS = 2_000
_MOST_POWER = 1_000
_MOST_BITS = 50_000


class _Atom:
    """One unknown of the polynomials. Equal atoms are one object.

    The kinds `prime`, `pi`, `exp` and `radicand` are never negative.
    """

    def __init__(self, kind: str, content: Hashable) -> None:
        self.kind, self.content = kind, content


_Monomial = frozenset[tuple[_Atom, fmpq]]
_Polynomial = dict[_Monomial, fmpq]
Form = tuple[_Polynomial, _Polynomial]

_ATOMS: WeakValueDictionary[Hashable, _Atom] = WeakValueDictionary()
_NOTHING: _Monomial = frozenset()
_ONE: _Polynomial = {_NOTHING: fmpq(1)}
# The square of the sine, by the angle in degrees.
_SINE_SQUARED = {0: fmpq(0), 30: fmpq(1, 4), 45: fmpq(1, 2), 60: fmpq(3, 4), 90: fmpq(1)}


class _NoRewriteError(Exception):
    pass


def proven_fraction(x: Real) -> fmpq | None:
    """The fraction that `x` is proved to equal, if any."""
    if not isinstance(x, Ball):
        return x
    for ball in x.ancestry(lambda ball: ball.form is None):
        args = [_form(arg) for arg in ball.args]
        try:
            ball.form = _rewrite(ball.name, args)
        except _NoRewriteError:
            keys = tuple((frozenset(top.items()), frozenset(bottom.items())) for top, bottom in args)
            ball.form = _atom(f"{ball.name}()", keys or object()), _ONE
    return _constant(_form(x))


def _form(x: Real) -> Form:
    if isinstance(x, Ball):
        form: Form = x.form
        return form
    return ({_NOTHING: x} if x else {}), _ONE


def _constant(form: Form) -> fmpq | None:
    top, bottom = form
    if not top:
        return fmpq(0)
    ratios = {top[key] / bottom[key] for key in top} if top.keys() == bottom.keys() else set()
    return ratios.pop() if len(ratios) == 1 else None


def _interned(kind: str, content: Hashable) -> _Atom:
    return _ATOMS.setdefault((kind, content), _Atom(kind, content))


def _atom(kind: str, content: Hashable, power: fmpq | int = 1) -> _Polynomial:
    return _term({_interned(kind, content): fmpq(power)}, fmpq(1))


def _term(powers: dict[_Atom, fmpq], coefficient: fmpq) -> _Polynomial:
    """One term, with the whole powers of each prime and radicand multiplied out."""
    kept, radicands = [], []
    for atom, power in powers.items():
        whole = int(power.floor())
        if atom.kind == "prime" and whole:
            assert isinstance(atom.content, int)
            if abs(whole) * atom.content.bit_length() > _MOST_BITS:
                raise _NoRewriteError
            coefficient, power = coefficient * fmpq(atom.content) ** whole, power - whole
        elif atom.kind == "radicand" and whole == 1:
            assert isinstance(atom.content, frozenset)
            radicands.append(dict(atom.content))
            power -= 1
        if power:
            kept.append((atom, power))
    if coefficient.height_bits() > _MOST_BITS:
        raise _NoRewriteError
    term = {frozenset(kept): coefficient}
    for radicand in radicands:
        term = _times(term, radicand)
    return term


def _plus(*polynomials: _Polynomial) -> _Polynomial:
    total: _Polynomial = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    if len(total) > _MOST_TERMS // 10:
        raise _NoRewriteError
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _scaled(polynomial: _Polynomial, factor: fmpq | int) -> _Polynomial:
    return {monomial: coefficient * factor for monomial, coefficient in polynomial.items() if factor}


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    if left is _ONE or right is _ONE:
        return right if left is _ONE else left
    if len(left) * len(right) > _MOST_TERMS:
        raise _NoRewriteError
    terms = []
    for first, a in left.items():
        for second, b in right.items():
            powers = dict(first)
            for atom, power in second:
                powers[atom] = powers.get(atom, 0) + power
            terms.append(_term(powers, a * b))
    return _plus(*terms)


def _ratio(top: _Polynomial, bottom: _Polynomial) -> Form:
    if bottom is not _ONE and len(bottom) == 1:
        ((monomial, coefficient),) = bottom.items()
        if all(atom.kind != "radicand" for atom, _ in monomial):
            return _times(top, _term({atom: -power for atom, power in monomial}, 1 / coefficient)), _ONE
    constant = _constant((top, bottom))
    return (top, bottom) if constant is None else _form(constant)


def _log(polynomial: _Polynomial) -> _Polynomial:
    """The logarithm of a polynomial that is known to be positive."""
    (monomial, coefficient), *others = polynomial.items()
    if others or any(atom.kind not in ("prime", "pi", "exp", "radicand") for atom, _ in monomial):
        return _atom("log", _interned("radicand", frozenset(polynomial.items())))
    logs = []
    for whole, sign in ((coefficient.p, 1), (coefficient.q, -1)):
        factors = whole.factor_smooth(12) if whole.bit_length() < 256 else [(fmpz(whole), 1)]
        logs += [_scaled(_atom("log", _interned("prime", int(p))), sign * count) for p, count in factors]
    for atom, power in monomial:
        if atom.kind == "exp":
            assert isinstance(atom.content, frozenset)
            logs.append({atom.content: power})
        else:
            logs.append(_scaled(_atom("log", atom), power))
    return _plus(*logs)


def _exp(polynomial: _Polynomial) -> _Polynomial:
    product = _ONE
    for monomial, coefficient in polynomial.items():
        factors = list(monomial)
        if len(factors) == 1 and factors[0][0].kind == "log" and factors[0][1] == 1:
            inner = factors[0][0].content
            assert isinstance(inner, _Atom)
            product = _times(product, _term({inner: coefficient}, fmpq(1)))
        else:
            product = _times(product, _atom("exp", monomial, coefficient))
    return product


def _whole_power(polynomial: _Polynomial, count: int) -> _Polynomial:
    if count > _MOST_POWER:
        raise _NoRewriteError
    if count < 2:
        return polynomial if count else _ONE
    half = _whole_power(polynomial, count // 2)
    return _times(_times(half, half), polynomial if count % 2 else _ONE)


def _sine(angle: _Polynomial, shift: int) -> _Polynomial:
    turns = _constant((angle, _atom("pi", None)))
    if turns is None or (turns * 180).q != 1:
        raise _NoRewriteError
    degrees = (int(turns * 180) + shift) % 360
    square = _SINE_SQUARED.get(min(degrees % 180, 180 - degrees % 180))
    if square is None:
        raise _NoRewriteError
    size = _exp(_scaled(_log({_NOTHING: square}), fmpq(1, 2))) if square else {}
    return _scaled(size, 1 if degrees < 180 else -1)


def _rewrite(name: str, args: list[Form]) -> Form:
    match name, args:
        case "pi", []:
            return _atom("pi", None), _ONE
        case "+" | "-", [(a, b), (c, d)]:
            c = _scaled(c, -1) if name == "-" else c
            return (
                _ratio(_plus(a, c), b) if b == d else _ratio(_plus(_times(a, d), _times(c, b)), _times(b, d))
            )
        case "*", [(a, b), (c, d)]:
            return _ratio(_times(a, c), _times(b, d))
        case "/", [(a, b), (c, d)]:
            return _ratio(_times(a, d), _times(b, c))
        case "^", [(a, b), exponent] if (count := _constant(exponent)) is not None and count.q == 1:
            top, bottom = (_whole_power(part, abs(int(count))) for part in (a, b))
            return _ratio(top, bottom) if count >= 0 else _ratio(bottom, top)
    if any(bottom is not _ONE for _, bottom in args):
        raise _NoRewriteError
    match name, [top for top, _ in args]:
        case "^", [base, power]:
            return _exp(_times(power, _log(base))), _ONE
        case "ln", [x]:
            return _log(x), _ONE
        case "exp", [x]:
            return _exp(x), _ONE
        case "sin" | "cos", [x]:
            return _sine(x, 0 if name == "sin" else 90), _ONE
    raise _NoRewriteError
