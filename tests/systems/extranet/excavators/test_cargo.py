"""What an excavator brings home."""

from tests.systems.extranet.table import dig


def test_what_no_load_can_use_goes_to_the_cheapest_ore():
    # Of 30 credits, a quarter rounds up to 4 iron; 22 buy one iridium, and the last 2 one more iron.
    assert dig("iron", 15, [21, 4, 4, 4])["Geo"]["ores"] == {"iron": 5, "iridium": 1}


def test_the_guaranteed_share_is_never_worth_more_than_the_dig():
    assert dig("iridium", 5, [21, 1, 1, 1])["Geo"]["ores"] == {"iron": 5}  # 10 credits, and iridium is worth 20
