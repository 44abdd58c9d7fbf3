"""The board's pages."""

from paravent.story.board.card import Card
from tests.web.people import Table, hidden_field, text_of

HIDDEN = "Tireur embusqué"


def change(person, do, **fields):
    return person.tap(f"board/do/{do}", **fields)


def test_pinning_tying_and_taking_off(table):
    ada, guard = table.player("Ada"), table.id("Vigile")
    assert "Pin to the board" in ada.text(f"sheets/{guard}")
    for person in (ada, table.gm):
        assert "“Vigile” is on the board." in text_of(change(person, "pin_to_board", subject=guard))
    change(ada, "add_card", name="<i>Quai</i>", sort="place")
    one, other = table.entities(Card.kind)
    assert "The thread is tied." in text_of(change(ada, "tie_thread", card=one.id, to=other.id, text="garde"))
    assert "Thread to <i>Quai</i> garde" in table.gm.text("board")
    assert "Thread to Vigile garde" in ada.text(f"board/{other.id}")

    moved = change(ada, "move_card", card=one.id, x="40", y="250")
    assert (moved.status_code, text_of(moved)) == (200, "")
    assert b'data-x="40" data-y="250"' in table.gm.get("board").content
    assert change(ada, "move_card", card=one.id, x="4.5", y="0").status_code == 422

    after = change(ada, "take_off_board", item=one.id)["HX-Redirect"]
    assert "Taken off the board: Vigile Put back" in text_of(ada.client.get(after))
    assert "Vigile" in table.gm.text("board/taken-off")


def test_moves_do_not_push_the_story_off_the_table(table):
    ada = table.player("Ada")
    ada.act("say", text="Look at this")
    ada.act("pin_to_board", subject=table.id("Vigile"))
    for x in range(1, 15):
        ada.act("move_card", card=table.id("Vigile"), x=x, y=0)
    assert "Look at this" in table.gm.text("table/journal")


def test_no_page_tells_a_player_of_a_hidden_card(table):
    ada = table.player("Ada")
    pages = ("board", "board/add", "board/taken-off", "journal")
    change(table.gm, "pin_to_board", subject=table.id("Vigile"))
    before = [ada.text(page) for page in pages]
    change(table.gm, "pin_to_board", subject=table.id(HIDDEN))
    guard, hidden = table.entities(Card.kind)
    change(table.gm, "tie_thread", card=guard.id, to=hidden.id, text="chef")
    assert f"Hidden from some {HIDDEN}" in table.gm.text("board")
    assert [ada.text(page) for page in pages] == before
    assert HIDDEN not in ada.text(f"board/{guard.id}")
    assert ada.get(f"board/{hidden.id}").status_code == 404
    change(table.gm, "take_off_board", item=hidden.id)
    assert [ada.text(page, off=hidden.id) for page in pages] == before


def test_a_label_written_meanwhile_is_quoted_and_may_then_be_replaced(table):
    for name in ("Ada", "Bruno"):
        change(table.gm, "pin_to_board", subject=table.id(name))
    change(table.gm, "tie_thread", card=table.id("Ada"), to=table.id("Bruno"))
    (thread,), ada = table.entities("board_thread"), table.player("Ada")
    read = hidden_field(ada.get(f"board/{thread.id}"), "revision")
    change(table.gm, "label_thread", thread=thread.id, text="siblings", revision=read)
    refused = change(ada, "label_thread", thread=thread.id, text="rivals", revision=read)
    assert "it is now a thread (siblings)" in text_of(refused)
    change(ada, "label_thread", thread=thread.id, text="rivals", revision=hidden_field(refused, "revision"))
    assert "Thread to Bruno rivals" in table.gm.text("board")


def test_the_larp_has_no_board(db):
    table = Table("extranet")
    assert table.gm.get("board").status_code == 404
    assert "/board" not in table.gm.get("handouts").content.decode()
