"""Text stays text in the HTML that we build."""

import pytest

from turtlelab.language import use_language
from turtlelab.pages.markup import Markup, data_block, document, join, tag

HOSTILE = "</script></title><!--<script><img src=x onerror=alert(1)>\"'&amp;"


def test_strings_are_escaped_and_markup_is_not():
    assert join("<", [Markup("<hr>"), None, (0, "&")]) == "&lt;<hr>0&amp;"


def test_gluing_text_to_markup_gives_text():
    assert join(tag("br") + "<") == "&lt;br&gt;&lt;"


def test_attributes_are_spelt_as_in_html():
    built = tag("input", name='"', class_="a", aria_label="b", min=0, checked=True, hidden=False)
    assert built == '<input name="&quot;" class="a" aria-label="b" min="0" checked>'


def test_characters_that_utf8_cannot_hold_are_replaced():
    assert join("a\udc80\0b").encode() == "a\ufffd\ufffdb".encode()


def test_a_page_names_its_language():
    use_language("ro")
    assert '<html lang="ro">' in document("", "")


@pytest.mark.browser
def test_a_browser_reads_back_the_same_text(open_page, tmp_path):
    body = [data_block("data", HOSTILE), tag("p", HOSTILE, title=HOSTILE)]
    (tmp_path / "page.html").write_text(document(HOSTILE, body), "utf-8")
    page = open_page(tmp_path / "page.html")
    assert page.title() == page.inner_text("p") == page.get_attribute("p", "title") == HOSTILE
    assert page.evaluate("JSON.parse(document.getElementById('data').text)") == HOSTILE
