import pytest

from paravent.system import load_system
from paravent.text.french import joined
from paravent.text.message import Listing, Name, message
from paravent.text.spans import Span, plain, spans


@pytest.mark.parametrize(
    ("before", "value", "words"),
    [
        *(("Le tour de ", name, f"Le tour d’{name}") for name in ("Orso", "Élise", "Œil", "Yves", "Hélène", "ada")),
        *(("Le tour de ", name, f"Le tour de {name}") for name in ("Bruno", "Yann", "Hans", "1 heure", "Le Gall", "")),
        ("De ", "Inès", "D’Inès"),
        ("en tant que ", "Ada", "en tant qu’Ada"),
        ("lorsque ", "Ugo", "lorsqu’Ugo"),
        ("sur la ", "épaule", "sur l’épaule"),
        ("au ", "ennemi", "à l’ennemi"),
        ("du ", "ennemi", "de l’ennemi"),
        ("à ", "le garde", "au garde"),
        ("À ", "les gardes", "Aux gardes"),
        ("de ", "le garde", "du garde"),
        ("de ", "les gardes", "des gardes"),
        ("à ", "Le Gall", "à Le Gall"),
        *((word, "Orso", f"{word}Orso") for word in ("aide ", "attaque ", "si ", "à ", "prends-le ", "de : ")),
    ],
)
def test_little_words_bend_to_what_follows(before, value, words):
    assert "".join(joined(before, value)) == words


def test_a_message_is_elided_in_french_alone_and_the_name_stays_whole():
    load_system("epsilon")
    line = message("epsilon.line.stunned", who=Name("Ada"), duration=Listing((Name("Orso"), Name("Inès"))))
    assert plain(line, "fr") == "Ada subit un étourdissement d’Orso, Inès."
    assert Span("Orso", "name") in spans(line, "fr")
    assert "’" not in plain(line, "en")


def test_our_own_words_lose_their_article():
    load_system("epsilon")
    assert plain(message("epsilon.line.stunned", who="Ada", duration=message("seat.gm")), "fr").endswith(" du MJ.")
