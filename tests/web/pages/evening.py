"""A GM at a laptop and two players on their phones, in the words of the table."""

import re

from playwright.sync_api import expect


def tap(page, name, exact=False):
    """The button or link of that name. Asking by role would cost several times as much."""
    match, text = ("=", "text-is") if exact else ("*=", "has-text")
    named = f'[aria-label{match}"{name}"], :not([aria-label]):{text}("{name}")'
    page.locator(f":is(a, button):is({named}):visible").first.click()


def sees(page, text, within="main"):
    """Numbers count whole: a purse that still holds 22 XP doesn't show 2 XP."""
    before, after = r"(?<!\d)" * text[0].isdigit(), r"(?!\d)" * text[-1].isdigit()
    words = r"\s+".join(map(re.escape, text.split()))
    expect(page.locator(within).first).to_contain_text(re.compile(before + words + after))


def hears(page, text):
    """The chat's latest line, which a phone shows too."""
    sees(page, text, "#chat-lines li")


def confirm(page, name="Confirm"):
    page.locator("[data-confirms]", has_text=name).click()
    expect(page.locator("#review")).to_have_count(0)


class Evening:
    def __init__(self, table, gm, player, friend):
        self.table, self.gm, self.player, self.friend = table, gm, player, friend

    def start(self):
        tap(self.gm, "Start session")
        tap(self.gm, "Start a session")
        sees(self.player, "Session 1", "#status")

    def player_rolls(self, trait, outcome):
        """One tap, or two for a trait that the sheet leaves out."""
        button = self.player.locator(f'[aria-label="{trait}: {outcome}"]')
        if not button.is_visible():
            self.player.locator("details", has=button).locator("summary").click()
        self._roll(button, f"rolls {trait}: {outcome}")

    def gm_rolls(self, character, trait, outcome):
        self.gm.locator(".who").get_by_role("link", name=character).click()
        sees(self.gm, character, ".who [aria-current]")
        self._roll(self.gm.locator(f'[aria-label="{trait}: {outcome}"]'), f"{character} rolls {trait}: {outcome}")

    def _roll(self, button, told):
        """Both screens hear of it. A second tap too soon would be taken for a double tap."""
        number = len(self.table.log()) + 1
        button.click()
        for page in (self.player, self.gm):
            sees(page, told, f"#chat-{number}")
        expect(button).not_to_have_attribute("aria-disabled", "true")

    def begin_the_end(self):
        tap(self.gm, "End the session")
        sees(self.gm, "Who was there?")

    def hand_in(self, phone, *yeses, **dice):
        """A player's own part in the end. With no dice given, Hardwon rolls any that are due."""
        part, entry = phone.locator("#own-end.unanswered"), len(self.table.log()) + 1
        expect(part).to_be_visible()
        for question in yeses:
            part.get_by_label(question).check()
        for purpose, total in dice.items():
            part.get_by_label(f"for {purpose}").fill(str(total))
        part.get_by_role("button").nth(0 if dice else -1).click()
        sees(self.gm, "answers for the session's end", f"#chat-{entry}")

    def end(self, *reviewed):
        """Review and confirm. Returns the recap, as it is copied."""
        tap(self.gm, "Review")
        for text in reviewed:
            sees(self.gm, text, "#review")
        assert self.table.party().in_session
        confirm(self.gm)
        for phone in (self.player, self.friend):
            sees(phone, "Session 1", "[id^=result-]")
            expect(phone.locator("#own-end")).to_be_hidden()
        tap(self.gm, "Copy the recap")
        sees(self.gm, "Copied")
        return self.gm.evaluate("navigator.clipboard.readText()")

    def buy(self, trait, confirmation="Confirm"):
        self.player.locator(".subtabs").get_by_role("link", name="Buy").click()
        tap(self.player, f"Buy {trait} for")
        confirm(self.player, confirmation)
