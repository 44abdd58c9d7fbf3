"""A game master who acts through the API, for what a browser test only sets up."""

from secrets import token_hex


class Remote:
    def __init__(self, gm):
        """`gm` is a page of the campaign, and may be closed afterwards."""
        gm.wait_for_url("**/c/**")
        origin, _, path = gm.url.partition("/c/")
        self._api, self._request = f"{origin}/api/campaigns/{path.partition('/')[0]}/", gm.context.request

    def get(self, path):
        return self._request.get(self._api + path).json()

    def id(self, name, kind="character"):
        return next(each["id"] for each in self.get(f"entities/{kind}") if each["name"] == name)

    def act(self, do, /, **fields):
        headers = {"Idempotency-Key": token_hex()}
        reply = self._request.post(f"{self._api}actions/{do}", data={"fields": fields}, headers=headers)
        assert reply.ok, reply.text()
        return reply.json()
