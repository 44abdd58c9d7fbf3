from paravent.systems.gumshoe import SYSTEM

# Rows of the tables of episodes and of urges, which the ailments share.
DATA = {"gumshoe.depression", "gumshoe.fascination", "gumshoe.compulsion", "gumshoe.borderline"}


def test_each_rule_is_stated_by_one_function():
    counts = {rule.id: len(rule.worded("en").functions) for rule in SYSTEM.rules}
    assert {id: count for id, count in counts.items() if count != 1} == dict.fromkeys(DATA, 0)
