import pytest

from paravent.engine.play.timers import seconds_left, timers_of
from paravent.toolkit import PUBLIC, Condition, ConditionRules, Conditions, ConditionTimer, Expire, only, schedule

TABLE = Conditions(
    stunned=Condition("stun", {"armour": -2}, forbids=("act", "run"), ends=("turn",), rounds=2),
    prone=Condition("fall", {"attack": -4, "cover": 4}, forbids=("run",)),
    afraid=Condition("fear", {"attack": -1}, ends=("turn", "scene"), private=True),
    drunk=Condition("drink", seconds=lambda house: 10 * house.round_length),
)


def test_answers_come_in_the_order_of_the_table():
    held = ["afraid", "prone", "unlisted", "stunned"]
    assert TABLE.forbidding(held, "run") == ["stunned", "prone"]
    assert TABLE.modifiers(held, "attack", "armour") == [-2, -4, -1]
    assert TABLE.ending_with("turn") == ["stunned", "afraid"]


def test_only_the_conditions_held_count():
    assert TABLE.forbidding(["prone"], "act") == []
    assert TABLE.modifiers([], "attack") == []


def test_a_private_condition_is_told_to_its_own_player():
    assert TABLE["afraid"].audience("ann") == only("ann")
    assert TABLE["prone"].audience("ann") == PUBLIC


class Patient:
    """Ann, in a game that keeps her conditions in a list and notes what it is given to tell."""

    def __init__(self, table, **options):
        self.game, self.id, self.held, self.told = table.game, table.ann, [], []

        class WearOff(Expire):
            conditions = ConditionRules(
                table=lambda game: TABLE,
                held=lambda game, id: self.held,
                begin=self.begin,
                end=self.end,
                expiry=lambda id, state: WearOff(subject=id, state=state),
                **options,
            )

        self.rules = WearOff.conditions

    def begin(self, game, id, state, seconds, **details):
        self.held = list(dict.fromkeys([*self.held, state]))
        self.told.append((state, seconds, *details.values()))

    def end(self, game, id, state, **details):
        self.held.remove(state)
        self.told.append((state, "ends", *details.values()))

    def inflict(self, state, **details):
        self.rules.inflict(self.game, self.id, state, **details)

    def bite(self, state, seconds):
        schedule(self.game, ConditionTimer(subject=self.id, state=state), seconds=seconds, subject=self.id)

    def timers(self):
        return sorted((each.action.state, seconds_left(self.game, each)) for each in timers_of(self.game, self.id))


@pytest.fixture
def ann(table):
    return Patient(table)


@pytest.mark.parametrize(
    ("state", "given", "lasts"), [("stunned", 0, 12), ("drunk", 0, 60), ("stunned", 5, 5), ("prone", 0, 0)]
)
def test_a_condition_lasts_as_long_as_it_is_told_to_or_else_as_its_row_says(ann, state, given, lasts):
    ann.inflict(state, seconds=given, cause="a blow")
    assert ann.told == [(state, lasts, "a blow")]
    assert ann.timers() == ([(state, lasts)] if lasts else [])


@pytest.mark.parametrize(
    ("keeps_longer", "second", "left"),
    [(False, 10, [10]), (False, 40, [40]), (False, 0, []), (True, 10, [30]), (True, 40, [40]), (True, 0, [30])],
)
def test_a_second_dose_replaces_the_first_unless_the_game_keeps_the_longer(table, keeps_longer, second, left):
    ann = Patient(table, keeps_longer=keeps_longer)
    ann.inflict("afraid", seconds=60)
    ann.inflict("prone", seconds=30)
    ann.inflict("prone", seconds=second)
    assert ann.timers() == [("afraid", 60), *(("prone", seconds) for seconds in left)]


@pytest.mark.parametrize(("first", "told"), [(None, [20]), (10, [10, 20]), (20, [20]), (30, [30]), (0, [0])])
def test_prolonging_does_nothing_to_someone_who_has_it_for_as_long(ann, first, told):
    if first is not None:
        ann.inflict("prone", seconds=first)
    ann.rules.prolong(ann.game, ann.id, "prone", 20)
    assert ann.told == [("prone", seconds) for seconds in told]


def test_a_condition_shortened_by_all_that_is_left_ends(ann):
    ann.inflict("prone", seconds=30)
    ann.rules.shorten(ann.game, ann.id, "prone", 20)
    assert (ann.held, ann.timers()) == (["prone"], [("prone", 10)])
    ann.rules.shorten(ann.game, ann.id, "prone", 10)
    assert (ann.held, ann.timers()) == ([], [])


def test_lifting_a_condition_takes_all_its_timers_and_leaves_those_of_others(ann):
    ann.inflict("afraid", seconds=60)
    ann.inflict("prone", seconds=30)
    ann.bite("prone", 6)
    assert ann.rules.lift(ann.game, ann.id, "drunk", "prone", cause="help") == ["prone"]
    assert ann.told[2:] == [("prone", "ends", "help")]
    assert (ann.held, ann.timers()) == (["afraid"], [("afraid", 60)])


def test_a_condition_that_expires_is_lifted(ann):
    ann.inflict("stunned")
    ann.bite("stunned", 60)
    timers_of(ann.game, ann.id, Expire)[0].action.run(ann.game)
    assert (ann.held, ann.timers(), ann.told[-1]) == ([], [], ("stunned", "ends"))


def test_an_edit_starts_the_timers_of_what_it_writes_and_stops_those_of_what_it_strikes(ann):
    ann.inflict("prone", seconds=30)
    ann.inflict("stunned", seconds=5)
    ann.held = ["stunned", "drunk"]
    ann.rules.follow_edit(ann.game, ann.id, had=["prone", "stunned"])
    assert ann.timers() == [("drunk", 60), ("stunned", 5)]
    assert ann.told[2:] == [("drunk", 60)]
