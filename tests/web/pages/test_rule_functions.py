"""The rule reference leads a game master, and nobody else, from a rule to its code."""


def test_a_game_master_reads_which_function_implements_a_rule(table):
    page = table.gm.text("rules", q="epsilon.opposed")
    assert "In the source code" in page
    assert "paravent.systems.epsilon.checks.Opposed.run" in page
    assert "paravent.systems.epsilon.checks.Resist.run" not in page  # only a part of the rule


def test_players_and_strangers_read_the_rules_without_their_functions(table):
    for response in (table.player("Ada").get("rules"), table.stranger().get("/rules/epsilon")):
        assert b'id="epsilon.opposed"' in response.content
        assert b"paravent.systems" not in response.content
