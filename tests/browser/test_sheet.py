"""The sheet of puzzles, on paper."""

import pypdfium2
import pytest
from playwright.sync_api import expect


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("locale", "game", "answers"), [("fr-FR", "cage", "Solutions"), ("en-GB", "qubic", "Answers")]
)
def test_the_puzzles_fill_one_page_and_the_answers_another(visit, locale, game, answers):
    user = visit(locale=locale)
    user.go("puzzles")
    user.page.locator('a[href="#/sheet"]').click()
    user.page.locator(".preamble select").first.select_option(game)
    expect(user.page.locator(".paper h2").first).to_contain_text(game[1:])
    expect(user.page.locator(".problems li")).to_have_count(6)
    for paper in ("A4", "Letter"):
        document = pypdfium2.PdfDocument(user.page.pdf(format=paper))
        first, second = (page.get_textpage().get_text_range() for page in document)
        assert "6. " in first and answers not in first
        assert second.startswith(answers)
