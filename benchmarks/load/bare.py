"""The yardstick: the table's own server, middleware and SQLite settings, around a view that only commits one row."""

import secrets
import sys
from pathlib import Path

from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from paravent.web.hosting import startup
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting
from paravent.web.server import serve

urlpatterns = []


@csrf_exempt
def commit_one_row(request):
    from paravent.store.ledger.writing import writing
    from paravent.store.models import Receipt

    with writing():
        Receipt.objects.create(digest=secrets.token_hex(), result=request.POST["result"])
    return HttpResponse("ok")


def configure_with_the_view(hosting, **overrides):
    configure(hosting, ROOT_URLCONF=__name__, **overrides)
    from paravent.web.server import urls

    urlpatterns.extend([path("do/bare", commit_one_row), *urls.urlpatterns])


if __name__ == "__main__":
    startup.configure = configure_with_the_view
    serve.run(Hosting(Path(sys.argv[1]), int(sys.argv[2])), demo=False, recover=False, say=print)
