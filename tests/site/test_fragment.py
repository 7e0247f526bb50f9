"""A fragment, pasted into someone else's page."""

from pathlib import Path

import pytest
import worked

TUTORIAL = Path(__file__).parents[2] / "specs/tutorials/aic-vs-bic.yaml"
# WCAG's contrast, of each element's text against the backgrounds that lie under it.
LEAST_CONTRAST = """(() => {
  const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
  const luminance = colours => {
    for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const under = box => box ? [...under(box.parentElement), getComputedStyle(box).backgroundColor] : [];
  return Math.min(...[...document.querySelectorAll('.worked :is(p, h2, h3, .lead, summary)')].map(box => {
    const ratio = luminance(under(box)) / luminance([getComputedStyle(box).color]);
    return Math.max(ratio, 1 / ratio);
  }));
})()"""


@pytest.mark.parametrize(("text", "background"), [("#222", "#fff"), ("#ddd", "#181818")])
def test_it_can_be_read_on_a_light_or_a_dark_page(browser, tmp_path, text, background):
    (fragment,) = worked.load(TUTORIAL).render("html", fragment=True).values()
    host = f'<!doctype html><meta charset="utf-8"><body style="color: {text}; background: {background}">'
    (tmp_path / "host.html").write_bytes(host.encode() + fragment)
    browser.open((tmp_path / "host.html").as_uri())
    assert 4.5 <= browser.value(LEAST_CONTRAST) <= 21
