"""What shocks and ailments write in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import figures, told, told_only
from tests.systems.gumshoe.moments import ada, ailing, answer, do, edit, named, played

SHATTERED = ada("stability_test", 1, loss=16)


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([edit("Ada", ailments=["dissociation"], ratings={"disguise": 1}), ada("pass_as", 5)], "passes"),
        ([edit("Ada", ailments=["dissociation"], ratings={"disguise": 1}), ada("pass_as", 4)], "fails"),
        ([edit("Ada", ailments=["phobia"], ratings={"athletics": 8}), answer(actor="Ada")], "abilities-change"),
        ([ailing("phobia"), ada("investigate", ability="streetwise", feared="give_in")], "gives-in state"),
        ([ada("stability_test", 6, other_losses=[5])], "worst-shock"),
        ([SHATTERED], "mind-shattered"),
        ([ada("stability_test", 1, loss=22)], "mind-mad last-act"),
        ([edit("Bob", pools={"stability": 4}), ada("triage", target="Bob")], "comforts"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([SHATTERED], "rating-falls"),
        ([SHATTERED, answer()], "contracts"),
        ([edit("Ada", dormant=["ptsd"]), SHATTERED], "relapses"),
        ([edit("Ada", dormant=["ptsd"], ailments=["borderline"]), ada("stability_test", 1)], "held-off"),
        ([ailing("phobia")], "move-ranks"),
        ([ailing("phobia"), answer(actor="Ada")], "ranks-moved"),
        ([ailing("amnesia"), do("realise_amnesia", target="Ada")], "mystery"),
        ([ailing("dissociation"), ada("stability_test", 1, 1)], "takes-over"),
        ([ailing("dissociation"), edit("Ada bis", background="Lyon")], "alter-written"),
        ([ailing("dissociation"), do("remove", target="Ada bis")], "alter-written"),
        ([ailing("ptsd"), do("therapy", 6, actor="Guard", target="Ada", ailment="ptsd")], "therapy"),
        ([ailing("schizophrenia"), ada("test", 6, ability="explosives")], "surcharge"),
        ([do("electricity", targets=["Ada"]), ailing("schizophrenia"), ada("first_aid", target="Ada")], "surcharge"),
        (
            [ailing("addiction"), do("withdraw", target="Ada"), do("wait", days=7), answer(1, actor="Ada")],
            "relapses weeks-left",
        ),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([SHATTERED], "choose-disorder"),
        ([edit("Ada", shatterings=1), SHATTERED], "choose-illness"),
    ],
    ids=named,
)
def test_only_the_game_master_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "GM", and_not="Ada")


@pytest.mark.parametrize(
    ("steps", "line", "values"),
    [
        ([ada("stability_test", 6, other_losses=[7, 2])], "worst-shock", {"count": 7}),
    ],
    ids=named,
)
def test_a_line_gives_the_right_figures(steps, line, values):
    assert values.items() <= figures(played(*steps), line)
