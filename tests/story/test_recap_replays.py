"""What a published recap says of play that was undone, and then played again."""

from tests.story.test_recaps import Play


def test_a_published_recap_holds_again_once_what_was_undone_is_replayed_unchanged():
    table = Play()
    wound = table.edit("Ada", hp=4)
    table.do("publish_recap")
    for _ in range(2):
        table.do("undo", entry=wound)
        assert table.published("Ada").paragraphs[0]["outdated"]
        wound = table.do("redo", entry=wound).id
        assert not table.published("Ada").paragraphs[0]["outdated"]
    table.do("undo", entry=wound)
    table.edit("Ada", hp=2)
    table.do("redo", entry=wound)
    assert table.published("Ada").paragraphs[0]["outdated"]
