import pytest

from paravent.text.searching import Piece, Query


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("ELEPHANT", "un éléphant"),
        ("éléphant", "UN ELEPHANT"),
        ("elephant", "un e\u0301le\u0301phant"),
        ("coeur", "le Cœur"),
        ("CŒUR", "le coeur"),
        ("lodz", "à Łódź"),
        ("banquier", "l'ex-banquier"),
        ("avocat", "lʼavocat"),
        ("l’avocat", "un avocat"),
        ("banq", "les banquiers"),
        ("zurich banquier", "le banquier de Zürich"),
        ('"banquier" *', "le banquier"),
        ("москва", "в Москва"),
        ("🔑", "la clef🔑"),
    ],
)
def test_what_is_found(typed, text):
    assert Query.typed(typed).matches([text])


@pytest.mark.parametrize("typed", ["quier", "banquier genève", "banquier OR notaire", "banquiers"])
def test_each_word_must_begin_one_of_the_text(typed):
    assert not Query.typed(typed).matches(["le banquier de Zürich"])


def test_an_excerpt_keeps_the_spelling_and_is_cut_between_words():
    ((before, match, after),) = Query.typed("zur").excerpts(["rien", "avant " * 50 + "Zürich" + " après" * 50], 2)
    assert match == Piece("Zürich", is_match=True)
    assert before.text.startswith("… avant ")
    assert after.text.endswith(" après …")


def test_a_query_says_when_it_has_more_than_twenty_words():
    cut = [Query.typed(" ".join(f"mot{n}" for n in range(count))).is_cut_short for count in (20, 21)]
    assert cut == [False, True]
