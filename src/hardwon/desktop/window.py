"""The small window that shows that Hardwon runs, opens it again and stops it."""

import logging
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tkinter import font, messagebox, ttk
from typing import NoReturn

from hardwon.core.refusal import Refused
from hardwon.desktop.background_server import BackgroundServer
from hardwon.desktop.opener import open_outside
from hardwon.desktop.single_instance import SingleInstance

TITLE = "Hardwon"
_POLL_MILLISECONDS = 100
_TEXT_WIDTH = "11c"
_ICON = Path(__file__).with_name("icon.png")  # drawn when a download is built

_logger = logging.getLogger(__name__)


class Window(tk.Tk):
    def __init__(self, server: BackgroundServer, instance: SingleInstance, log: Path) -> None:
        super().__init__(className=TITLE)
        self._server, self._instance, self._log = server, instance, log
        self._is_announced = False
        self.title(TITLE)
        self.resizable(False, False)
        self.protocol("WM_DELETE_WINDOW", self._confirm_close)
        if _ICON.exists():
            self.iconphoto(True, tk.PhotoImage(file=_ICON))
        if sys.platform == "darwin":
            self.createcommand("::tk::mac::ReopenApplication", self._show)
        elif sys.platform != "win32":
            ttk.Style().theme_use("clam")
        self._lay_out()
        self._say("Hardwon is starting", "Your browser will open in a moment.")
        self.after_idle(self._poll)

    def close(self) -> None:
        self.after_idle(self.destroy)

    def report_callback_exception(self, _: object, error: BaseException, __: object) -> None:
        _logger.error("A button failed.", exc_info=error)
        self._detail["text"] = str(error) if isinstance(error, Refused) else "That didn't work. The log says why."

    def _lay_out(self) -> None:
        frame = ttk.Frame(self, padding=16)
        frame.pack()
        self._large = font.nametofont("TkDefaultFont").copy()
        self._large.configure(size=14, weight="bold")
        self._heading = ttk.Label(frame, font=self._large)
        self._heading.pack(anchor="w")
        self._detail = ttk.Label(frame, wraplength=_TEXT_WIDTH)
        self._detail.pack(anchor="w", pady=(6, 14))

        def button(text: str, key: str, command: Callable[[], None]) -> ttk.Button:
            made = ttk.Button(frame, text=text, command=command, underline=text.index(key))
            self.bind(f"<Alt-{key.lower()}>", lambda _: made.invoke())
            made.bind("<Return>", lambda _: made.invoke())
            made.pack(side="left", padx=(0, 6))
            return made

        self._while_running = [button("Open Hardwon", "O", self._open), button("Copy my link", "C", self._copy_link)]
        button("Show the log", "l", self._show_log)
        button("Stop", "S", self.close)

    def _say(self, heading: str, detail: str) -> None:
        self._heading["text"], self._detail["text"] = heading, detail
        for button in self._while_running:
            button["state"] = "normal" if self._is_running else "disabled"

    @property
    def _is_running(self) -> bool:
        return bool(self._server.address and not self._server.fault)

    def _poll(self) -> None:
        self.after(_POLL_MILLISECONDS, self._poll)
        if self._server.fault:
            advice = f"If you ask for help, send the log: {self._log}"
            self._say("Hardwon is not running", f"{self._server.fault}\n\n{advice}")
        elif self._is_running and not self._is_announced:
            self._is_announced = True
            advice = "Keep this window open while you play. Each entry is saved as it is recorded."
            self._say("Hardwon is running", f"It is in your browser, at {self._server.address}. {advice}")
            self._while_running[0].focus_set()
            self._open()
        if self._instance.take_request():
            self._show()

    def _show(self) -> None:
        self.deiconify()
        self.lift()
        if self._is_running:
            self._open()

    def _open(self) -> None:
        try:
            open_outside(self._server.owner_link())
        except OSError as error:
            _logger.warning("No browser opened: %s", error.strerror)  # the error itself holds the link
            self._detail["text"] = "No browser opened. Press Copy my link, and paste that into one."

    def _show_log(self) -> None:
        try:
            open_outside(str(self._log))
        except OSError:
            self._detail["text"] = f"No program here would open the log. It is the file {self._log}"

    def _copy_link(self) -> None:
        self.clipboard_clear()
        self.clipboard_append(self._server.owner_link())
        self._detail["text"] = "Paste it into a browser on this computer. It signs you in, so keep it to yourself."

    def _confirm_close(self) -> None:
        detail = "Nobody can record until you start it again. Everything so far is saved."
        if not self._is_running or messagebox.askokcancel(TITLE, "Stop Hardwon?", detail=detail):
            self.close()


def exit_with_fault(sentence: str) -> NoReturn:
    """For a fault that comes before there is a window or a log."""
    with suppress(tk.TclError):  # there is no screen
        root = tk.Tk()
        root.withdraw()
        messagebox.showerror(TITLE, sentence)
    sys.exit(sentence)
