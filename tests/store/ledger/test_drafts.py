from io import BytesIO

import pytest

from paravent.dice.faces import GivenFaces
from paravent.store.ledger import drafts, journal, writing
from paravent.store.models import Draft
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from paravent.text.message import Face, Listing, Refusal
from tests.store.table import set_table


def begin(table, seat, key="form"):
    """A skill roll: two dice, then one more after a double 6."""
    check = table.action("check", actor=table.ada.characters[0], skill="melee")
    assert drafts.begin(seat, check, key) is None
    return Draft.objects.get(seat=seat).digest


def faces(table, entry):
    return [(face.value, face.typed) for throw in table.entry(entry).throws for face in throw.faces]


def server_draws(monkeypatch, *values):
    source = GivenFaces(map(Face, values))
    monkeypatch.setattr(writing, "dice", lambda: source)


def test_nothing_commits_until_the_last_die(table):
    length, digest = table.length(), begin(table, table.ada)
    assert drafts.needed(Draft.objects.get()).count == 2
    assert drafts.supply(table.ada, digest, 0, [6, 6]) is None
    assert (table.length(), drafts.needed(Draft.objects.get()).count) == (length, 1)
    assert faces(table, drafts.supply(table.ada, digest, 2, [3])) == [(6, True), (6, True), (3, True)]
    assert not Draft.objects.exists()


def test_an_action_with_no_dice_needs_no_draft(table):
    assert table.entry(drafts.begin(table.gm, table.action("wait", days=1), "form")).number == table.length()
    assert not Draft.objects.exists()


def test_a_face_that_the_server_drew_is_kept(table, monkeypatch):
    server_draws(monkeypatch, 6, 6)
    digest = begin(table, table.ada)
    drafts.supply(table.ada, digest, 0, None)
    assert faces(table, drafts.supply(table.ada, digest, 2, [3])) == [(6, False), (6, False), (3, True)]


def test_the_server_may_finish(table, monkeypatch):
    server_draws(monkeypatch, 6, 2)
    digest = begin(table, table.ada)
    drafts.supply(table.ada, digest, 0, [6, 6])
    assert faces(table, drafts.supply(table.ada, digest, 2, None, finish=True))[2:] == [(6, False), (2, False)]


def test_each_form_sent_twice_acts_once(table):
    length, digest = table.length(), begin(table, table.ada)
    for _ in range(2):
        assert drafts.supply(table.ada, digest, 0, [6, 6]) is None
        assert begin(table, table.ada) == digest
    entry = drafts.supply(table.ada, digest, 2, [3])
    assert drafts.supply(table.ada, digest, 2, [3]) == entry
    assert (len(faces(table, entry)), table.length()) == (3, length + 1)


@pytest.mark.parametrize("typed", [[], [4], [4, 5, 6], [0, 4], [4, 10**30]])
def test_faces_that_do_not_fit_are_refused_and_not_kept(table, typed):
    digest = begin(table, table.ada)
    with pytest.raises(Refusal, match=r"dice\."):
        drafts.supply(table.ada, digest, 0, typed)
    assert Draft.objects.get().faces == []


def test_a_player_needs_the_gms_leave(table):
    with pytest.raises(Refusal, match=r"dice\.not-allowed"):
        drafts.begin(table.bruno, table.action("roll", formula="2d6"), "form")


def test_a_draft_is_its_own_seats(table):
    digest = begin(table, table.ada)
    with pytest.raises(Refusal, match="not-found"):
        drafts.supply(table.gm, digest, 0, [1, 2])


@pytest.mark.parametrize(
    "drop", [lambda table: drafts.give_up(table.ada), lambda table: begin(table, table.ada, "another form")]
)
def test_dice_that_a_player_drops_go_on_the_record(table, drop):
    drafts.supply(table.ada, begin(table, table.ada), 0, [6, 6])
    drop(table)
    (post,) = journal.latest(table.campaign, table.bruno.role, size=1)
    assert post.lines[0].message.values["faces"] == Listing((6, 6))


def test_the_gm_drops_dice_freely(table):
    length = table.length()
    drafts.supply(table.gm, begin(table, table.gm), 0, [6, 6])
    drafts.give_up(table.gm)
    assert (table.length(), Draft.objects.count()) == (length, 0)


def attack(table, key="form"):
    """Ada's two dice, the guard's two, then her damage if she hits."""
    guard = table.create("Vigile", npc=True)
    action = table.action("attack", actor=table.ada.characters[0], target=guard, weapon="fists")
    assert drafts.begin(table.ada, action, key) is None
    return Draft.objects.get().digest


def test_a_player_is_asked_only_for_their_own_dice(table, monkeypatch):
    server_draws(monkeypatch, 1, 2)
    digest = attack(table)
    assert drafts.supply(table.ada, digest, 0, [4, 5]) is None
    for _ in range(2):  # looking again draws nothing more
        assert drafts.needed(Draft.objects.get()).request.owner == table.ada.characters[0]
    assert [face.value for face in drafts.faces_of(Draft.objects.get())] == [4, 5]
    entry = drafts.supply(table.ada, digest, 2, [3])
    assert faces(table, entry) == [(4, True), (5, True), (1, False), (2, False), (3, True)]


def test_the_gm_is_asked_for_everyones(table):
    guard = table.create("Vigile", npc=True)
    drafts.begin(table.gm, table.action("attack", actor=table.ada.characters[0], target=guard, weapon="fists"), "form")
    drafts.supply(table.gm, Draft.objects.get().digest, 0, [4, 5])
    assert drafts.needed(Draft.objects.get()).request.owner == guard


def test_dropped_dice_do_not_tell_how_many_others_had_fallen(table, monkeypatch):
    server_draws(monkeypatch, 1, 2)
    drafts.supply(table.ada, attack(table), 0, [4, 5])
    drafts.give_up(table.ada)
    (post,) = journal.latest(table.campaign, table.ada.role, size=1)
    assert post.lines[0].message.values["faces"] == Listing((4, 5))


def test_others_dice_outlive_an_export(table, monkeypatch):
    server_draws(monkeypatch, 1, 2)
    drafts.supply(table.ada, attack(table), 0, [4, 5])
    exporting.export(table.campaign, file := BytesIO())
    table.campaign.delete()
    admit(importing.read(BytesIO(file.getvalue())), None)
    assert [face[:2] for face in Draft.objects.get().faces] == [[4, True], [5, True], [1, None], [2, None]]
    assert drafts.needed(Draft.objects.get()).count == 1


def test_a_tray_roll_is_the_players_own(table):
    assert drafts.begin(table.ada, table.action("roll", formula="1d6"), "form") is None
    assert faces(table, drafts.supply(table.ada, Draft.objects.get().digest, 0, [4])) == [(4, True)]


def test_faces_stored_with_no_roll_serve_in_order(table):
    digest = begin(table, table.ada)
    Draft.objects.update(faces=[[6, True], [6, False]])
    assert faces(table, drafts.supply(table.ada, digest, 2, [3])) == [(6, True), (6, False), (3, True)]


def test_a_correction_in_mid_roll_gives_no_face_to_another_roll(db, monkeypatch):
    """Ada's 11 hits, and she types her damage. Once it misses, that 4 must not become her second attack roll."""
    table = set_table("cyber")
    (ada,), guard = table.ada.characters, table.create("Vigile", npc=True, hp=90, max_hp=90)
    armed = table.action("edit", target=ada, values={"gear": ["knife"], "base_attack": 6})
    edit = writing.act(table.gm, armed, "arm")
    drafts.begin(table.ada, table.action("attack", actor=ada, target=guard, weapon="knife", full=True), "form")
    digest = Draft.objects.get().digest
    drafts.supply(table.ada, digest, 0, [11])
    damage = drafts.roll_of(draft := Draft.objects.get(), drafts.needed(draft))
    drafts.supply(table.ada, digest, 1, [4], roll=damage)
    writing.act(table.gm, table.action("correct", entry=edit, target=guard, sheet={"ac": 30}), "mend")
    with pytest.raises(Refusal, match="other-roll"):
        drafts.supply(table.ada, digest, 2, [4], roll=damage)
    assert faces(table, drafts.supply(table.ada, digest, 2, [9])) == [(11, True), (9, True)]


def test_a_lost_reply_is_settled_as_on_the_servers_dice(table):
    wait = table.action("wait", days=1)
    entry = drafts.begin(table.gm, wait, "answered")
    assert writing.settle(table.gm, "answered") == entry
    assert writing.settle(table.gm, "late") is None
    with pytest.raises(Refusal, match="came-too-late"):
        drafts.begin(table.gm, wait, "late")
