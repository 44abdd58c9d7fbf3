from paravent.systems.gumshoe import SYSTEM


def test_each_rule_is_stated_by_one_function():
    counts = {rule.id: len(rule.worded("en").functions) for rule in SYSTEM.rules}
    assert {id: count for id, count in counts.items() if count != 1} == {}
