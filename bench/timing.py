"""Timing jobs against each other."""

import gc
import time
from random import Random
from statistics import median


def race(rounds, **jobs):
    """Each job's median in milliseconds. They take turns in a shuffled order, so that noise hits all alike."""
    return race_in_turn(rounds, jobs)[0]


def race_in_turn(rounds, *job_sets):
    """Like `race`, for sets of jobs that must alternate, such as starting a session and ending it."""
    times, rng = [{name: [] for name in jobs} for jobs in job_sets], Random(1)
    gc.collect()
    for _ in range(rounds):
        for jobs, taken in zip(job_sets, times, strict=True):
            for name, job in rng.sample(list(jobs.items()), len(jobs)):
                start = time.perf_counter()
                job()
                taken[name].append((time.perf_counter() - start) * 1000)
    return [{name: median(each) for name, each in taken.items()} for taken in times]


def report(what, figures, ratio, most=None, least=None):
    missed = (most is not None and ratio > most) or (least is not None and ratio < least)
    target = f"at most {most}" if most is not None else f"at least {least}"
    print(f"  {what:<44} {figures:<26} {ratio:>6.2f}  {target}{'  MISSED' if missed else ''}", flush=True)


def compare(what, ours, theirs, most=None, least=None):
    digits = 3 if min(ours, theirs) < 10 else 0
    report(what, f"{ours:,.{digits}f} / {theirs:,.{digits}f} ms", ours / theirs, most, least)
