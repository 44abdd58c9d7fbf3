"""A doubt: a machine signals, and a human checks. That delay is the team's window."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Flag, Mark
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.actions import Question
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.engine.play.timers import duration, timers_of
from paravent.systems.cyber.actors_and_targets import Attempt
from paravent.systems.cyber.alert.alarm import AtSite, Countdown, SiteId, file_false_alarm, raise_alarm
from paravent.systems.cyber.alert.start_time import CatchUp, Moment, moment_at
from paravent.systems.cyber.house import ROUND, Game, Modifier, Small
from paravent.systems.cyber.rolls import gm_tray, graded, passes, roll_and_say, rolled
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site, operation, site_here
from paravent.systems.cyber.stat_block.stats import term
from paravent.text.message import Refusal, message

Source = Literal["machine", "noise", "sentinel", "operator"]
SENSE_MOTIVE_DC = 15


class Signal(AtSite):
    do = "signal"
    explained_by = "cyber.doubt"

    source: Source = "machine"
    masked: Flag = False  # the screen shows nothing: an illusion, the Aveugler program

    @implements("cyber.alert")
    def run(self, game: Game) -> None:
        """A machine can only raise a doubt. It takes a human's check to make that an alert."""
        site = self.the_site(game)
        if site.state == "calm":
            raise_doubt(game, site, self.source, masked=self.masked)
        elif not (self.masked and _mask_screen(game, site)):
            raise Refusal("cyber.refused.not-calm", site=site.named)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("site", where=lambda site: site.state == "calm" or self.masked)


@part_of("cyber.doubt")
def _mask_screen(game: Game, site: Site) -> bool:
    """Returns whether the guard was still watching a true picture."""
    for timer in timers_of(game, site.id, ScreenWatched):
        if isinstance(timer.action, ScreenWatched) and not timer.action.masked:
            game.update(timer, action=timer.action.changed({"masked": True}))
            game.say(site.witnesses, "cyber.line.radio", site=game.update(site, radio=True))
            return True
    return False


@part_of("cyber.doubt")
def raise_doubt(game: Game, site: Site, source: str, *, masked: bool = False) -> None:
    game.cite("cyber.alert")
    if site.state != "calm":
        return
    rounds = 1 + _recon_window(game)
    game.update(site, state="doubt", radio=masked)
    game.say(GM_ONLY, "cyber.line.doubt", site=site, cause=message(f"cyber.source.{source}"), count=rounds)
    if masked:
        game.say(site.witnesses, "cyber.line.radio", site=site)
    look = ScreenWatched(site=site.id, masked=masked, on_screen=source in ("sentinel", "operator"))
    look.start(game, ROUND * rounds)


@rule("cyber.recon-window")
def _recon_window(game: Game) -> int:
    """The further rounds that security takes over each check."""
    if "window" not in operation(game).advantages:
        return 0
    game.cite(game.rule)
    return 2


def _sense_motive(game: Game, site: Site) -> int:
    what, skill = message("cyber.skills.sense_motive"), term(site.sense_motive, "skill", "doubt")
    return roll_and_say(game, GM_ONLY, site, what, gm_tray(site, what), "1d20", skill)


def _hang_up(game: Game, site: Site) -> None:
    if site.radio:
        game.say(site.witnesses, "cyber.line.radio-silent", site=game.update(site, radio=False))


class ScreenWatched(Countdown):
    do = "screen_watched"

    masked: bool
    on_screen: bool  # it is settled there, and nobody is sent

    @rule("cyber.doubt")
    def run(self, game: Game) -> None:
        site = game.get(Site, self.site)
        if self.masked and _sense_motive(game, site) < SENSE_MOTIVE_DC:
            file_false_alarm(game, site)
            return
        _hang_up(game, site)
        if self.on_screen:
            GuardLooks(site=site.id).run(game)
        else:
            GuardLooks(site=site.id).start(game, ROUND * rolled(game, site, "1d4+1", "walk", GM_ONLY))


class GuardLooks(Countdown):
    do = "guard_looks"

    def run(self, game: Game) -> None:
        site = game.get(Site, self.site)
        question = Findings(site=site.id, since=moment_at(game, site.id))
        ask(game, GM, question, game.line(GM_ONLY, "cyber.line.findings", rule="cyber.doubt", site=site))


class Findings(Question):
    do = "findings"
    has_default = False

    site: SiteId
    since: Annotated[Moment | None, Mark.INTERNAL] = None  # the alert dates from then, however late the answer
    confirms: Annotated[Flag, Mark.REPLY] = False

    def run(self, game: Game) -> None:
        site = game.get(Site, self.site)
        if self.confirms:
            raise_alarm(game, site, "confirmed")
            if self.since and (late := self.since.seconds_ago(game, site.id)):
                game.say(GM_ONLY, "cyber.line.backdated", rule="cyber.doubt", time=duration(late))
                game.then(CatchUp(site=site.id, seconds=late))
        else:
            file_false_alarm(game, site)

    def applies(self, game: Game) -> bool:
        return game.get(Site, self.site).state == "doubt"


class Bluff(Attempt):
    do = "bluff"

    bonus: Modifier = 0

    @part_of("cyber.doubt")
    def carry_out(self, game: Game, actor: Creature) -> None:
        """There is one try. The guard's own roll is the DC, and a tie goes to the talker."""
        site = site_here(game)
        if not (site and site.radio):
            raise Refusal("cyber.refused.no-radio")
        dc = _sense_motive(game, site)
        if passes(game, actor, "bluff", dc, term(self.bonus, "circumstance", "check"), secret=True):
            game.note("success")
            file_false_alarm(game, site)
        else:
            _hang_up(game, site)


class Sneak(Attempt):
    do = "sneak"
    explained_by = "cyber.doubt"

    dc: Small = 15
    bonus: Modifier = 0
    watched: Flag = False  # by a human, and not only by machines

    @part_of("cyber.doubt")
    def carry_out(self, game: Game, actor: Creature) -> None:
        marks = (self.dc, self.dc - game.house.narrow_failure)
        reached = graded(game, actor, "stealth", marks, term(self.bonus, "circumstance", "check"))
        site = site_here(game)
        if reached == len(marks):
            game.note("success")
        elif site and not reached and self.watched:
            raise_alarm(game, site, "confirmed")
        elif site:
            raise_doubt(game, site, "stealth")
