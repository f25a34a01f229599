"""Simulated sessions against replayed ones. Run `python -m bench forecasting`."""

import gc
import tempfile
import time
from functools import partial
from pathlib import Path

import hardwon
from bench import campaigns
from bench.campaigns import GAMES, NAME
from bench.timing import report
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.session_model import session_model

ENTRIES, RUNS, SESSIONS, ROUNDS = 6_000, 1_000, 20, 3


def processor_seconds(*jobs):
    """The least that each job takes. They take turns, and waiting for a busy machine doesn't count."""
    taken = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, times in zip(jobs, taken, strict=True):
            gc.collect()
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    return map(min, taken)


def replay(ledger_path):
    with hardwon.open(ledger_path) as ledger:
        ledger.campaign(NAME).party()


def measure(game, folder):
    """The seconds of a replayed entry, of a simulated action and of the whole forecast."""
    path = Path(folder, f"{game}.db")
    history = campaigns.make(path, game, ENTRIES).history
    character = history.state.in_play()[0]
    model = session_model(Baseline.of(history, [character.id], sees_marks=True, sees_blind=True), character)
    # The open session counts as the first, and only its end is played.
    actions = RUNS * (1 + (SESSIONS - 1) * model.actions)
    with hardwon.open(path) as ledger:
        campaign = ledger.campaign(NAME)
        campaign.party()
        forecast = partial(campaign.forecast, character.name, SESSIONS, RUNS, seed=1)
        replayed, simulated = processor_seconds(partial(replay, path), forecast)
    return replayed / len(history), simulated / actions, simulated


def forecasting():
    """A simulated action against a replayed entry, in processor time; and all of 1,000 runs of 20 sessions."""
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            entry, action, whole = measure(game, folder)
            report(game, f"{action * 1e6:.1f} / {entry * 1e6:.1f} µs; {whole:.1f} s", action / entry, most=2)
