import time

PATIENCE = 30  # seconds, which only a test that fails waits out


def until(condition, what="the condition"):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.005)
    return found
