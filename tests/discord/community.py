"""A Discord server in the simulator, driven as its members would: by the words on commands, buttons and menus."""

import re
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass

import discord
import simcord
from anyio.from_thread import start_blocking_portal

from hardwon.discord.call import Host
from hardwon.discord.client import Bot
from hardwon.ledger.access import Access
from hardwon.ledger.discord import places
from hardwon.ledger.forecasts import Runner
from hardwon.ledger.open_ledger import OpenLedger


def words_of(message):
    """What a reader sees, without the bold and the escapes."""
    return re.sub(r"\\(.)|\*\*", r"\1", message.embeds[0].description, flags=re.DOTALL) if message else ""


def controls_of(message):
    return [control for row in message.components for control in row["components"]]


@dataclass
class Answer:
    """The bot's messages for one interaction."""

    result: simcord.InteractionResult
    private: object
    public: object

    @property
    def text(self):
        return words_of(self.private)

    @property
    def said(self):
        return words_of(self.public)

    @property
    def buttons(self):
        message = self.private or self.public
        return [each["label"] for each in controls_of(message) if "label" in each] if message else []


class Member:
    def __init__(self, community, actor):
        self.community, self.actor, self.channel = community, actor, community.channel

    def __call__(self, command, /, **options):
        given = {name.replace("_", "-"): str(v) if type(v) is int else v for name, v in options.items()}
        return self._answer(self.actor.slash(self.channel, command, **given))

    def completions(self, command, option, typed="", **filled):
        return self.community.run(self.actor.autocomplete(self.channel, command, option, typed, **filled))

    def press(self, answer, label):
        messages = filter(None, [answer.private, answer.public])
        message = next(each for each in messages if any(one.get("label") == label for one in controls_of(each)))
        return self._answer(self.actor.click(message, label=label))

    def pick(self, answer, *labels):
        """Choose the entries that begin with these words, in the menu that has them."""
        for menu in (each for each in controls_of(answer.private) if "options" in each):
            values = [each["value"] for each in menu["options"] if each["label"].startswith(labels)]
            if values:
                assert len(values) == len(labels), menu
                return self._answer(self.actor.select(answer.private, values, custom_id=menu["custom_id"]))
        raise AssertionError(f"No menu has {labels}: {controls_of(answer.private)}")

    def type(self, answer, button, *texts):
        """Press a button that opens a dialog, and fill its boxes in order."""
        return self.fill(self.press(answer, button), *texts)

    def fill(self, dialog, *texts):
        shown = dialog.result
        boxes = [label["component"]["custom_id"] for label in shown.modal["components"]]
        return self._answer(self.actor.submit_modal(shown, dict(zip(boxes, map(str, texts), strict=False))))

    def confirm(self, review):
        assert "Nothing is recorded yet" in review.text, review.text
        done = self.press(review, review.buttons[0])
        assert "Nothing is recorded yet" not in done.text, done.text
        return done

    def _answer(self, acting):
        result = self.community.run(acting)
        assert result.acknowledged
        sent = [each for each in (result.response, *result.followups) if each]
        private, public = ([each for each in sent if each.ephemeral == secret] for secret in (True, False))
        answer = Answer(result, private[-1] if private else None, public[-1] if public else None)
        assert "a fault of its own" not in answer.text
        return answer


class Community:
    def __init__(self, ledger_path):
        self._path, self._open = ledger_path, ExitStack()
        self._loop = self._open.enter_context(start_blocking_portal())  # Playwright keeps this thread's loop running
        self.address = "https://hardwon.example/join/"
        self.env = simcord.Env(self._bot(), settle_timeout=120)
        self.run(self.env.start())
        self.guild = self.build(lambda: self.env.create_guild("The Guild"))
        self.channel = self.build(lambda: self.guild.create_text_channel("table"))
        managing = discord.Permissions(manage_guild=True)
        self.gm = self.member("robin", self.build(lambda: self.guild.create_role("Admin", permissions=managing)))

    def _bot(self):
        self.ledger = OpenLedger(self._path)
        self._open.callback(self.ledger.close)
        return Bot(Host(self.ledger, lambda: self.address, lambda access: nullcontext(Runner())))

    def run(self, coroutine):
        return self._loop.call(lambda: coroutine)

    def build(self, arrange):
        async def settled():
            built = arrange()
            await self.env.settle()
            return built

        return self.run(settled())

    def restart(self):
        self.run(self.env.restart_bot(self._bot()))

    def close(self):
        with self._open:
            self.run(self.env.shutdown())
        self.env.raise_errors()

    def member(self, username, *roles):
        return Member(self, self.build(lambda: self.guild.add_member(self.env.create_user(username), roles=roles)))

    def thread(self, name):
        self.build(lambda: self.env.backend.create_thread(self.channel.id, name, self.gm.actor.id))
        return next(each for each in self.channel.threads if each.name == name)

    def access(self, campaign):
        return Access(self.ledger, self.ledger.find(campaign.id))

    def link(self, campaign, **options):
        return self.gm("link", code=places.new_code(self.access(campaign), "Robin"), **options)

    def player(self, name):
        """A member who has asked to join, and has been let in."""
        member = self.member(name.lower())
        welcome = self.gm.press(member("join", name=name), "Let in")
        if welcome.private:
            self.gm.press(welcome, "Let them in")
        return member

    def said(self, channel=None):
        """All that anyone can read in a channel."""
        messages = (channel or self.channel).history()
        return "\n".join(words_of(each) for each in messages if not each.flags.ephemeral)
