"""Timing and reporting."""

import time
from statistics import fmean, median

import numpy as np


def timed(call):
    began = time.perf_counter()
    result = call()
    return time.perf_counter() - began, result


def race(calls, score=lambda result: 0, seconds=6.0, most=12):
    """Return each call's median time and mean score.

    The calls take turns, so that they share the machine's noise. Each runs ``most`` times, or
    until it has used ``seconds``.
    """
    runs = {name: [] for name in calls}
    for seed in range(most):
        for name, call in calls.items():
            if sum(spent for spent, _ in runs[name]) < seconds:
                spent, result = timed(lambda: call(seed))  # noqa: B023
                runs[name].append((spent, score(result)))
    return {
        name: (median(t for t, _ in found), fmean(q for _, q in found))
        for name, found in runs.items()
    }


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def table(title, header, rows):
    """Print a Markdown table, a row as soon as it is ready."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
