"""How much a campaign's files may weigh. The shares are apart, so that a refusal tells a player of no secret file."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.play.game import Game
from paravent.engine.play.ruleset import Ruleset
from paravent.story.attachments import Attachment
from paravent.story.map_pictures.picture import MapPicture
from paravent.text.message import Refusal

MEGABYTE = 10**6
FILE_MEGABYTES = 30  # as it is sent. In base 64, it still fits a line of an export
GM_MEGABYTES = 500  # for the game masters together
PLAYERS_MEGABYTES = 300  # for the players together, which only a crowd of them can reach
CAMPAIGN_MEGABYTES = GM_MEGABYTES + PLAYERS_MEGABYTES


def player_megabytes(system: Ruleset) -> int:
    return 5 if system.live_action else 20


def require_room(game: Game[Any], size: int) -> None:
    seat = game.seat
    alike = [file for file in game.find(Attachment) if file.by_player != seat.is_gm]
    if seat.is_gm:
        _require_within(GM_MEGABYTES, [*alike, *game.find(MapPicture)], size, "file.refused.no-room")
    else:
        own = [file for file in alike if file.is_by(seat)]
        _require_within(player_megabytes(game.system), own, size, "file.refused.no-room")
        _require_within(PLAYERS_MEGABYTES, alike, size, "file.refused.no-room-for-players")


def _require_within(megabytes: int, files: Iterable[Attachment | MapPicture], size: int, cause: str) -> None:
    if size + sum(file.size for file in files) > megabytes * MEGABYTE:
        raise Refusal(cause, megabytes=megabytes)
