"""A hack's risk against its gain. Nothing here reads anything of the target."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paravent.engine.play.game import implements
from paravent.systems.extranet.house import House, Program

Prize = Literal["credits", "mail"]
MOST_EXTRA = 50


class Terms(NamedTuple):
    risk: int  # percent, before anything of the target's
    take: int  # a percentage of the balance, or a number of mails


@dataclass(frozen=True)
class Rates:
    """Of the secret figures, those that bear on one hacker."""

    risk: int
    share: int
    mails: int
    risk_per_extra: dict[Prize, int]
    programs: dict[str, Program]

    @implements("extranet.hack-risk")
    def terms(self, prize: Prize, extra: int, programs: Collection[str]) -> Terms:
        helpers = [program for key, program in self.programs.items() if key in programs]
        risk = self.risk + extra * self.risk_per_extra[prize]
        risk = max(risk - sum(helper.lowers_risk for helper in helpers), min(self.risk, 1))
        if prize == "mail":
            return Terms(risk, self.mails + extra + sum(helper.more_mails for helper in helpers))
        return Terms(risk, min(self.share + extra + sum(helper.raises_take for helper in helpers), 100))

    def expected_takes(self, prize: Prize, programs: Collection[str]) -> dict[int, float]:
        """For each extra that may be asked: in percent of the balance, or in mails."""
        offered = {extra: self.terms(prize, extra, programs) for extra in range(MOST_EXTRA + 1)}
        return {extra: each.take * (100 - each.risk) / 100 for extra, each in offered.items() if each.risk < 100}


def rates_for(house: House, skills: Collection[str], programs: Iterable[str]) -> Rates:
    opaque = "opaque_hacking" in skills
    return Rates(
        risk=house.opaque_risk if opaque else house.simple_risk,
        share=house.opaque_take if opaque else house.simple_take,
        mails=house.mails_taken,
        risk_per_extra={"credits": house.risk_per_percent, "mail": house.risk_per_mail},
        programs={key: house.programs[key] for key in programs},
    )
