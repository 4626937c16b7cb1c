"""A run as plain values: what `logreg-fit --json` prints and `window.report()` gives."""

import math
from typing import Any

from logreg_gui.experiment.names import term_names
from logreg_gui.experiment.outcome import Score
from logreg_gui.experiment.run import Run
from logreg_gui.experiment.verdict import verdict_of
from logreg_gui.model import Fit


def report_of(run: Run) -> dict[str, Any]:
    dataset, settings, fit = run.experiment.dataset, run.experiment.settings, run.fit
    training = run.outcome.training if run.outcome else Score(0)
    held_out = run.outcome.held_out if run.outcome else Score(0)
    return {
        "rows": len(dataset),
        "rows_skipped": dataset.source.rows_skipped,
        "rows_held_out": int(run.experiment.held_out.sum()),
        "notes": list(dataset.source.notes),
        "target": dataset.target,
        "classes": [label.name for label in dataset.classes] or None,
        "terms": term_names(dataset.inputs, fit.basis.terms) if fit else None,
        "settings": {
            "model": settings.model,
            "degree": settings.degree,
            "lambda": settings.lam,
            "scale": settings.scale,
            "optimizer": settings.optimizer,
            "alpha": fit.alpha if fit else None,
            "max_iterations": settings.max_iterations,
            "penalise_intercept": settings.penalise_intercept,
            "held_out": settings.held_out,
            "threshold": settings.threshold,
        },
        "accuracy": training.accuracy,
        "held_out_accuracy": held_out.accuracy,
        "rmse": training.rmse,
        "held_out_rmse": held_out.rmse,
        "status": fit.status.value if fit and fit.diagnoses else None,
        "message": str(verdict_of(run)),
        "fault": run.fault.value if run.fault else None,
        "remedy": run.remedy.label if run.remedy else None,
        "fits": [_classifier(run, fit, index) for index in range(len(fit.traces))] if fit else [],
    }


def _classifier(run: Run, fit: Fit, index: int) -> dict[str, Any]:
    trace = fit.traces[index]
    diagnosis = fit.diagnoses[index] if fit.diagnoses else None
    errors = diagnosis.standard_errors if diagnosis else None
    held_out = trace.held_out_costs
    return {
        "positive": run.positives[index].name if run.positives else None,
        "theta": [_finite(value) for value in fit.thetas_at()[index]],
        "standard_errors": None if errors is None else errors.tolist(),
        "cost": _finite(trace.costs[-1]),
        "held_out_loss": None if held_out is None else _finite(held_out[-1]),
        "iterations": int(trace.iterations[-1]),
        "status": diagnosis.status.value if diagnosis else None,
    }


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
