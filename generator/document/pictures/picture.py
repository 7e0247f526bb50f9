"""Plots and images as figures."""

import re
from importlib import import_module

from generator.document.model import Picture
from generator.document.plot.plotter import plot_of
from generator.document.prose import TextFiller
from generator.spec.model import Image, Plot
from generator.support.errors import Span, located


def figure_of(figure: Plot | Image, writer: TextFiller) -> Picture | None:
    alt, caption, at = writer.words(figure.alt), writer.prose(figure.caption), figure.alt.at()
    with writer.problems.collect(at):
        if isinstance(figure, Plot):
            plot = plot_of(figure, writer)
            return Picture(content=b"", suffix="svg", alt=alt, caption=caption, at=at, plot=plot)
        at = _place_of_file(figure)
        with located(at):
            # Most pages have no image, and need not load the parsers of XML and CSS.
            content, suffix = import_module("generator.document.pictures.images").read_image(figure.file)
        return Picture(content=content, suffix=suffix, alt=alt, caption=caption, at=at)
    return None


def _place_of_file(image: Image) -> Span:
    """Where the file is named, nearest to its `alt`."""
    source, near = image.alt.source, image.alt.start
    starts = [found.start() for found in re.finditer(re.escape(image.file.name), source.text)]
    return Span(source, min(starts or [near], key=lambda start: abs(start - near)))
