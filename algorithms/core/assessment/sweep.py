"""The paper's experiment: how the majority class's sampling rate moves accuracy, mean C and soil loss."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..learning.labels import Labels
from ..learning.mapping import EXPECTED, WINNER, Prediction
from ..learning.settings import Settings
from ..learning.training import Training, learn, prepare
from ..raster.classes import positions
from ..raster.engine import scan, stack
from ..raster.grid import Window
from ..raster.layer import Layer, constant
from ..raster.tally import BlockSums, Tally
from ..report.figures import line_chart
from ..report.page import write_page

MOST_RATES = 20


class Trial(NamedTuple):
    """A row of the paper's Table 11. Loss is in t/ha/yr, and NaN without the other factors."""

    majority_percent: float
    oa: float
    kappa: float
    whole_map_oa: float
    whole_map_kappa: float
    auc: float
    minority_recall: float
    majority_recall: float
    lookup_mean_c: float
    vote_mean_c: float
    expected_mean_c: float
    lookup_loss: float
    vote_loss: float
    expected_loss: float


@dataclass(frozen=True)
class Sweep:
    trials: list[Trial]
    names: list[str]
    mapped_shares: np.ndarray  # by class
    voted_shares: list[np.ndarray]  # by trial
    measured: float | None

    def best(self) -> dict[str, float]:
        """The best rate by each criterion that can be judged."""
        measured = math.nan if self.measured is None else self.measured
        scores: dict[str, Callable[[Trial], float]] = {
            "Overall accuracy": lambda trial: trial.oa,
            "Kappa": lambda trial: trial.kappa,
            "Kappa weighted to the whole map": lambda trial: trial.whole_map_kappa,
            "AUC": lambda trial: trial.auc,
            "Recall of the other classes": lambda trial: trial.minority_recall,
            "Recall of the majority class": lambda trial: trial.majority_recall,
            "Mean C nearest the look-up": lambda trial: -abs(trial.vote_mean_c - trial.lookup_mean_c),
            "Soil loss nearest the look-up": lambda trial: -abs(trial.vote_loss - trial.lookup_loss),
            "Soil loss nearest the measured rate": lambda trial: -abs(trial.vote_loss - measured),
        }
        judged = {
            name: [trial for trial in self.trials if not math.isnan(score(trial))] for name, score in scores.items()
        }
        return {name: max(trials, key=scores[name]).majority_percent for name, trials in judged.items() if trials}


def sweep(
    job: Job,
    labels: Labels,
    predictors: Layer,
    settings: Settings,
    rates: Sequence[float],
    bare_loss: Layer | None,
    measured: float | None,
) -> Sweep:
    """`bare_loss` is the soil loss where C is 1."""
    rates = sorted(set(rates), reverse=True)
    if not (0 < len(rates) <= MOST_RATES and 0 < rates[-1] <= rates[0] <= 100):
        raise UserError(f"RATES is {rates}. Give 1 to {MOST_RATES} percentages above 0 and up to 100.")
    if not all(0 <= code <= 1 for code in labels.target.legend):
        raise UserError(f"{labels.layer.label} has values outside 0 to 1, so it is not C. Give the look-up's result.")
    sampling, *stages = job.split(1, *[8] * len(rates))
    lesson = prepare(sampling, labels, predictors, replace(settings, majority_percent=rates[0]))
    trials, shares = [], []
    for stage, rate in zip(stages, rates):
        learning, mapping = stage.split(2, 1)
        training = learn(learning, lesson, replace(settings, majority_percent=rate))
        means, voted = _mapped(mapping, training, labels.layer, predictors, bare_loss)
        test, whole = training.validation.test, training.validation.whole_map
        accuracy = test.overall_accuracy, test.kappa, whole.overall_accuracy, whole.kappa, training.validation.auc
        trials.append(Trial(rate, *accuracy, test.recall(~training.majority), test.recall(training.majority), *means))
        shares.append(voted)
    population = lesson.pool.population
    return Sweep(trials, lesson.blank.class_names, population / population.sum(), shares, measured)


def write_sweep_report(job: Job, found: Sweep, path: Path, inputs: Any) -> None:
    minority = np.flatnonzero(found.mapped_shares < found.mapped_shares.max())
    shares = {f"{trial.majority_percent:g} %": voted for trial, voted in zip(found.trials, found.voted_shares)}
    series = {name: 100 * each[minority] for name, each in {"Land-cover map": found.mapped_shares, **shares}.items()}
    chart = line_chart([found.names[at] for at in minority], series, "Share of the area (%)")
    write_page(job, path, "sweep.html", found=found, chart=chart, inputs=inputs)


def _mapped(
    job: Job, training: Training, lookup: Layer, predictors: Layer, bare_loss: Layer | None
) -> tuple[list[float], np.ndarray]:
    """Mean C and mean loss for the look-up, the vote and the expected value; and the vote's class shares."""
    codes, grid = training.model.codes, predictors.grid
    predicted = Prediction(job, training.model, [predictors], [WINNER, EXPECTED]).layer
    tally = Tally(grid)

    def observe(window: Window, cells: np.ndarray) -> tuple[BlockSums, np.ndarray]:
        covers = cells[:3] + 0 * cells[:3].sum(axis=0)
        voted = np.bincount(positions(codes, covers[1][~np.isnan(covers[1])]), minlength=len(codes))
        return tally.observe(window, np.concatenate([covers, covers * cells[3]])), voted

    layers = [lookup, predicted, bare_loss or constant("no factors", grid, lookup.band, math.nan)]
    sums, counts = zip(*scan(job, stack(layers), observe))
    return [math.nan if mean is None else mean for mean in tally.add_up(sums)[0].means], np.sum(counts, 0) / np.sum(
        counts
    )
