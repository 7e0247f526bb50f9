"""Puts the upright rules of an `array`, such as the bar of an augmented matrix, where they belong.

mathra 1.5 draws one piece for each row. It hangs the first from the table's baseline, and leaves a gap
of a whole row under each, so that they strike through whatever follows.
"""

import re

from generator.support.patterns import regex

_HAS_RULE = regex(r"\\begin\s*\{array\}\s*\{[^{}]*\|")
_PIECES = regex(r'(?:<rect x="[^"]+" y="[^"]+" width="40" height="[^"]+"/>)+')
_PIECE = regex(r'<rect x="([^"]+)" y="([^"]+)" width="40" height="([^"]+)"/>')
_AXIS = 258  # the height on which a table is centred, in thousandths of an em


def with_column_rules(svg: str, tex: str) -> str:
    if not _HAS_RULE.search(tex):
        return svg
    has_frames = bool(re.search(r"\\(?:boxed|fbox|rule)", tex))
    return _PIECES.sub(lambda pieces: _joined(pieces[0], has_frames), svg)


def _joined(pieces: str, has_frames: bool) -> str:
    """One rule for each run of pieces. The side of a frame is one piece too, and stays as it is."""
    runs: list[list[tuple[str, float, float]]] = []
    for x, bottom, height in _PIECE.findall(pieces):
        piece = (x, float(bottom), float(height))
        last = runs[-1][-1] if runs else None
        if last and last[0] == x and abs(last[1] - last[2] - piece[2] - piece[1]) < 1:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    rules = []
    for run in runs:
        (x, bottom, first), height = run[0], sum(piece[2] for piece in run)
        if len(run) > 1 or not has_frames:
            bottom += first + _AXIS - height / 2
        rules.append(f'<rect x="{x}" y="{bottom:g}" width="40" height="{height:g}"/>')
    return "".join(rules)
