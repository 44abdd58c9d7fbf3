"""Which limits a wrong password counts against. docs/security.md gives the reasons.

A key shows that a browser has logged in to an account before, or was given its login link. It opens nothing: it only
has wrong passwords counted apart, where someone who knows no more than the account's name cannot use them up.
"""

import re
from typing import Literal

from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from paravent.store import throttle
from paravent.web.auth.logins import address_of

Limits = list[tuple[throttle.Throttle, str]]
# They differ, so that the cookie left on a borrowed computer cannot use up the link.
_Kind = Literal["link", "cookie"]

_KEY = re.compile(r"([0-9]{1,9})-[0-9a-f]{32}")
_LONGEST_NAME = 150


def login_link(account: User) -> str:
    return f"{settings.HOSTING.origin}{reverse('login')}?key={_key_of(account, 'link')}"


def linked_account(request: HttpRequest) -> User | None:
    return _account_with(request.GET.get("key", ""), "link")


def remember_browser(response: HttpResponse, account: User) -> HttpResponse:
    key, seconds = _key_of(account, "cookie"), settings.SESSION_COOKIE_AGE
    response.set_cookie(_cookie_name(), key, seconds, path=reverse("login"), httponly=True, samesite="Lax")
    return response


def open_limits(request: HttpRequest) -> Limits:
    """Those that this attempt counts against if it fails. There are none if it may not be made."""
    # As the form reads it, or each spelling of one name would have guesses of its own.
    name = str(UsernameField(max_length=_LONGEST_NAME).to_python(request.POST.get("username", "")))[:_LONGEST_NAME]
    keys: dict[_Kind, str] = {"cookie": request.COOKIES.get(_cookie_name(), ""), "link": request.GET.get("key", "")}
    for kind, key in keys.items():
        account = _account_with(key, kind)
        if account and account.username == name and throttle.KEYS.allows(key):
            return [(throttle.KEYS, key)]
    network = throttle.network_of(address_of(request))
    limits = [(throttle.PASSWORDS, f"{network} {name}"), (throttle.ACCOUNTS, name), (throttle.HASHES, network)]
    return limits if all(limit.allows(who) for limit, who in limits) else []


def _cookie_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}-known"


def _key_of(account: User, kind: _Kind) -> str:
    """Nothing is stored: it signs what a new password changes."""
    signature = salted_hmac(f"paravent.login-{kind}", f"{account.pk} {account.password}", algorithm="sha256")
    return f"{account.pk}-{signature.hexdigest()[:32]}"


def _account_with(key: str, kind: _Kind) -> User | None:
    shaped = _KEY.fullmatch(key)
    account = User.objects.filter(pk=shaped[1]).first() if shaped else None
    return account if account and constant_time_compare(key, _key_of(account, kind)) else None
