from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from paravent.text import catalogue as module
from paravent.text.catalogue import add_catalogues, is_worded, wording


def test_a_package_that_speaks_one_language_is_read_in_it(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_folders", list(module._folders))
    catalogue = Catalog("en")
    catalogue.add("monoglot.hello", "Hello")
    (tmp_path / "en/LC_MESSAGES").mkdir(parents=True)
    with (tmp_path / "en/LC_MESSAGES/messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    assert not is_worded("monoglot.hello")
    add_catalogues(tmp_path)
    assert is_worded("monoglot.hello")
    assert wording("monoglot.hello", "fr") == "Hello"
    assert wording("value.yes", "fr") == "oui"
