from paravent.web.games.extranet.staff.credits_chart import step_plot


def test_each_sample_holds_until_the_next_under_a_round_top():
    plot = step_plot([(100, 150), (125, 450)], None, 200)
    assert (plot.top, plot.line) == (500, "M0 210.0H250.0V30.0H1000")


def test_a_window_begins_with_the_value_that_held_before_it():
    plot = step_plot([(0, 90), (100, 150), (175, 450)], 150, 200)
    assert (plot.start, plot.line) == (150, "M0 210.0H500.0V30.0H1000")
    assert step_plot([], None, 200) is None
