"""A game master's login lasts as long as their account and its password."""

import pytest
from django.contrib.auth.models import User


def test_a_login_made_by_an_earlier_release_lasts(table):
    table.gm.client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    assert table.gm.get("seats").status_code == 200


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another"}])
def test_a_login_ends_with_its_account_or_its_password(table, change):
    User.objects.update(**change)
    assert table.gm.get("seats").url.startswith("/?unseated")
