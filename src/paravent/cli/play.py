"""`paravent play`."""

from pathlib import Path

from paravent.cli.output import Output
from paravent.engine.model.base import Data
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.journal import Entry
from paravent.engine.secrets.viewpoint import lines_for
from paravent.scenario.naming import state
from paravent.scenario.playing import play, reader
from paravent.scenario.reading import read_file
from paravent.text.spans import plain


def show_play(output: Output, file: Path) -> None:
    scenario = read_file(file)
    ledger, records = play(scenario)
    entries = [record.entry for record in records]
    if output.as_json:
        undone = {id for entry in entries for id in entry.undoes}
        journal = [_as_json(entry, entry.id in undone, output.language) for entry in entries]
        output.json({"journal": journal, "state": state(reader(scenario.system, ledger))})
        return
    for number, entry in enumerate(entries, 1):
        for index, line in enumerate(lines_for(GAME_MASTER, entry)):
            output.say(line.message, indent="     " if index else f"{number:>3}. ", aside=line.rule)


def _as_json(entry: Entry, undone: bool, language: str) -> Data:
    return {
        "do": entry.action["do"],
        "dice": [face.value for throw in entry.throws for face in throw.faces],
        "rules": entry.rules,
        "undone": undone,
        "lines": [{"text": plain(line.message, language), "rule": line.rule} for line in lines_for(GAME_MASTER, entry)],
    }
