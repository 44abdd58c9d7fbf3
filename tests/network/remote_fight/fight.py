"""The fight. Ada plays on Discord alone, Bruno and the game master on Paravent, and the server is killed half-way."""

from tests.network.remote_fight.table import Seated

# Three messages' worth.
TALE = "\n".join(f"Écho {number:03} : la détonation roule d’un bout à l’autre de l’entrepôt." for number in range(70))
SHOUT = "@everyone à terre !"


class Fight:
    """A twin derives from it, and plays its secrets in the three pauses."""

    def __init__(self, table):
        self.table, self.discord, self.gm, self.bruno = table, table.discord, table.gm, table.bruno
        self.ada, self.brunos_account, self.gms_account = map(self.discord.person, ("Ada", "Bruno", "MJ"))

    def before_it(self): ...

    def while_discord_hangs(self): ...

    def between_rounds(self): ...

    def play(self):
        self._connect()
        self.before_it()
        self._gm_acts("start_fight", name="L’entrepôt", fighters=["Ada", "Bruno", "Vigile"])
        self._ada_fires_from_her_private_message()
        self._the_guard_fires_and_the_server_is_killed()
        self._ada_defends_with_a_button_from_before()
        self._bruno_misses_at_his_second_try()
        self.between_rounds()
        self.table.settle()
        self._ada_ends_it_with_commands()

    def _gm_acts(self, do, /, **fields):
        entry = self.gm.act(do, **fields)
        self.table.settle()
        return entry

    def _ada_sends(self, label, *faces, on=None):
        self.table.load_dice(*faces)
        answer = self.ada.press(label, on=on)
        self.table.settle()
        return answer

    def _connect(self):
        self.gm.submit(f"{self.gm.home}discord", change="webhook", webhook=self.discord.webhook.url)
        self.gm.submit(f"{self.gm.home}discord", change="bot", token=self.discord.bot.token)
        for seated, account in ((self.bruno, self.brunos_account), (self.gm, self.gms_account)):
            seated.submit(f"{seated.home}discord/me", change="id", user_id=account.id)
        self.ada.command("lier", code=Seated(self.table, "Ada").code_for_discord())
        self.table.settle()
        self.earlier = self.table.entries()

    def _ada_fires_from_her_private_message(self):
        """5 + 4 + 2 beats 1 + 2 + 3 + 1, for 3 + 1 points."""
        form = self.ada.pick("Pistolet léger", on=self.ada.press("Attaquer"))
        self._ada_sends("Envoyer", 5, 4, 1, 2, 3, on=form)

    def _the_guard_fires_and_the_server_is_killed(self):
        """A post has left that Discord never gets, and a private message has arrived whose reply never comes."""
        failures, to_channel = self.discord.failures, f"POST /webhooks/{self.discord.webhook.id}"
        post = failures.stall(on=to_channel)
        self.gm.act("attack", actor="Vigile", target="Ada", weapon="heavy_pistol", dice=[5, 4])
        self.table.settle(channel=False)
        self.question = self.ada.private_messages()[-1]
        self.defences = self.question.buttons
        whisper = failures.stall(on="POST /channels", accepted=True)
        self.gm.act("say", text="Sa main tremble.", to=["Ada"])
        self.discord.until(lambda: post.reached and whisper.reached)
        self.gm.act("say", text=TALE)
        self.while_discord_hangs()
        self.bruno.act("say", actor="Bruno", text=f"{SHOUT} <@{self.ada.id}>")
        self.table.server.stop()
        self.discord.until(lambda: not any(each.transport for each in self.discord.received))
        failures.clear()
        failures.server_error(502, on=to_channel)
        failures.rate_limit(0.15, on=to_channel)
        self.table.start()
        self.table.settle()

    def _ada_defends_with_a_button_from_before(self):
        """1 + 2 + 4 + 1 is beaten by 5 + 4 + 1, for 3 + 2 points."""
        self._ada_sends(self.defences[0], 1, 2, 3, on=self.question)

    def _bruno_misses_at_his_second_try(self):
        self.mistake = self.bruno.act("end_turn", actor="Bruno")
        self.table.settle()
        self._gm_acts("undo", entry=self.mistake)
        self.table.load_dice(1, 2, 5, 4)
        self.bruno.act("attack", actor="Bruno", target="Vigile", weapon="knife")
        self.table.settle()

    def _ada_ends_it_with_commands(self):
        """6 + 1 points fell the guard."""
        self.sheet = self.ada.command("fiche").text
        self.ada.command("chances")
        self.ada.suggestions("faire", "action")
        form = self.ada.command("attaque", cible=self.ada.suggestions("attaque", "cible")["Vigile"])
        self._ada_sends("Envoyer", 5, 4, 1, 2, 6, on=self.ada.pick("Pistolet léger", on=form))
        self.ada.command("dire", texte="La voie est libre.")
        self.table.settle()
