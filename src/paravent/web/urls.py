"""Every address of the table."""

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from paravent.engine.system import system_ids
from paravent.web import pages
from paravent.web.api import api
from paravent.web.chances import awaited_chances
from paravent.web.odds import endings
from paravent.web.screens import screens_of
from paravent.web.views import (
    accounts,
    actions,
    corrections,
    dice,
    help,
    home,
    house,
    reading,
    seats,
    settling,
    sheets,
    table,
    transfers,
)

_in_campaign: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("table/<slug:name>", table.part, name="part"),
    path("do/<slug:name>", actions.do, name="do"),
    path("answer/<slug:name>/<slug:prompt>", actions.answer, name="answer"),
    path("settle", settling.settle, name="settle"),
    path("odds", endings.odds, name="odds"),
    path("odds/<slug:id>", endings.progress, name="odds-progress"),
    path("odds/<slug:id>/stop", endings.stop, name="odds-stop"),
    path("chances/<slug:id>", awaited_chances, name="chances"),
    path("dice", dice.dice, name="dice"),
    path("dice/real", dice.choose_real_dice, name="real-dice"),
    path("journal", reading.whole_journal, name="journal"),
    path("journal/<slug:entry>/notice", reading.notice, name="notice"),
    path("journal/<slug:entry>/correct", corrections.choose, name="correct"),
    path("journal/<slug:entry>/correct/action", corrections.action, name="correct-action"),
    path("journal/<slug:entry>/correct/dice", corrections.dice, name="correct-dice"),
    path("journal/<slug:entry>/correct/sheets/<slug:id>", corrections.sheet, name="correct-sheet"),
    path("journal/<slug:entry>/correct/preview", corrections.preview, name="correct-preview"),
    path("rules", reading.rules, name="rules"),
    path("sheets", sheets.sheets, name="sheets"),
    path("sheets/new/<slug:kind>", sheets.new, name="new-sheet"),
    path("sheets/<slug:id>", sheets.sheet, name="sheet"),
    path("sheets/<slug:id>/edit", sheets.edit, name="edit-sheet"),
    path("house", house.house, name="house"),
    path("house/settings", house.settings, name="house-settings"),
    path("house/rows/<slug:table>", house.row, name="house-row"),
    path("seats", seats.seats, name="seats"),
    path("seats/new", seats.edit, name="new-seat"),
    path("seats/<slug:id>", seats.edit, name="edit-seat"),
    path("seats/<slug:id>/dismiss", seats.dismiss, name="dismiss-seat"),
    path("settings", home.campaign_settings, name="campaign-settings"),
    path("token", seats.token, name="token"),
    path("export", transfers.export, name="export-campaign"),
    path("remove", transfers.remove_campaign, name="remove-campaign"),
    path("leave", home.leave, name="leave"),
    *(path(f"{system}/", include(list(screens_of(system).urls)), {"system_id": system}) for system in system_ids()),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("health", home.health, name="health"),
    path("help/<slug:reader>", help.quick_start, name="help"),
    path("prefer", home.prefer, name="prefer"),
    path("new", home.new_campaign, name="new-campaign"),
    path("import", transfers.import_campaign, name="import-campaign"),
    path("start/<slug:token>", accounts.start, name="start"),
    path("login", accounts.Login.as_view(), name="login"),
    path("logout", LogoutView.as_view(next_page="home"), name="logout"),
    path("join", accounts.join, name="type-code"),
    path("join/<str:code>", accounts.join, name="join"),
    path("p/<slug:entry>", reading.permalink, name="permalink"),
    path("p/<slug:entry>/dice", reading.every_die, name="every-die"),
    path("rules/<slug:system>", reading.public_rules, name="public-rules"),
    path("c/<slug:campaign>/", include(_in_campaign)),
    path("api/", api.urls),
]

handler400, handler403, handler404, handler500 = pages.bad_request, pages.forbidden, pages.not_found, pages.server_error
