from paravent.engine.model.seats import ANONYMOUS
from paravent.store.ledger import journal, writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign


def roll(table, key):
    return writing.act(table.ada, table.action("roll", formula="2d6"), key)


def edit(table, target, **values):
    return writing.act(table.gm, table.action("edit", target=target, values=values), "form")


def pages(table, seat, size):
    found = []
    while page := journal.latest(table.campaign, seat.role, size=size, before=found[-1][-1] if found else ""):
        found.append([post.id for post in page])
    return found


def test_the_journal_is_filtered_before_it_is_paged(table):
    (start,) = pages(table, table.ada, 50)
    (ada,) = table.ada.characters
    readable, hers = [], []
    for n in range(4):
        readable.append(roll(table, str(n)))
        for m in range(3):
            edit(table, ada, gm_notes=f"{n} {m}")
        hers.append(edit(table, ada, notes=str(n)))
        readable.append(hers[-1])
    latest_first = readable[::-1] + start
    assert pages(table, table.ada, 3) == [latest_first[n : n + 3] for n in range(0, 10, 3)]
    assert pages(table, table.bruno, 50) == [[id for id in latest_first if id not in hers]]
    assert len(pages(table, table.gm, 50)[0]) == table.length()


def test_an_entry_with_no_line_for_a_seat_does_not_exist_for_it(table):
    secret = edit(table, table.ada.characters[0], gm_notes="Une taupe")
    assert journal.post(table.campaign, table.gm.role, secret).public_lines == []
    assert journal.post(table.campaign, table.ada.role, secret) is None
    assert journal.permanent_link(secret) is None


def test_an_entry_belongs_to_its_campaign(table):
    other = Campaign.objects.create(name="Autre", system_id="epsilon")
    assert journal.post(other, table.gm.role, roll(table, "a")) is None
    assert journal.latest(other, table.gm.role, size=5) == []


def test_a_permanent_link_shows_the_answers_and_a_later_undo(table):
    asked = writing.act(table.gm, table.action("demand_roll", actor=table.ada.characters[0], skill="melee"), "a")
    (prompt,) = StoredLedger(table.campaign).find("prompt", "")
    answered = writing.act(table.ada, table.action("answer", prompt=prompt.id), "b", [2, 3])
    assert [(post.id, post.undone) for post in journal.permanent_link(asked)[1]] == [(asked, False), (answered, False)]
    writing.act(table.gm, table.action("undo"), "c")
    assert [post.undone for post in journal.permanent_link(answered)[1]] == [True, True, False]  # the undo
    assert journal.post(table.campaign, table.gm.role, answered).can_redo
    assert not journal.post(table.campaign, ANONYMOUS, answered).can_redo
