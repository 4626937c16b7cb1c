import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from logreg_gui.experiment.examples import first_example
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.experiment.runs.training import train
from logreg_gui.ui.state.trainer import UNMOVED_ROWS
from logreg_gui.ui.widgets.common import em

ENDLESS = ("--alpha", "1e-6", "--max-iterations", "1e7")


def share_of_ones(app):
    """At θ = 0 every h is 0.5, which predicts 1 unless the threshold is higher."""
    return app.dataset.y[~app.moment.experiment.held_out].mean()


def test_the_first_start_plays_the_training_to_convergence(start):
    app = start("--optimizer", "gd")
    assert app.moment.playing
    assert "Click" in app.text("hint")
    assert app.text("verdict").startswith("✓ Converged")
    app.choose("speed", "4")
    costs = []
    app.wait_until(lambda: costs.append(float(app.text("cost"))) or not app.moment.playing)
    assert costs == sorted(costs, reverse=True)
    assert len(set(costs)) > 5
    assert costs[-1] == pytest.approx(app.window.report()["fits"][0]["cost"], abs=1e-6)
    boundary = app.boundary()
    app.click(0, 0)
    app.settle()
    assert not np.array_equal(app.boundary(), boundary)
    assert not app.find("hint").isVisible()


def test_overfit_cure_diverge_mend_and_undo_it_all(blank):
    empty = blank.window.session.experiment
    random = np.random.default_rng(4)
    for key, centre in (("1", -0.25), ("2", 0.25)):
        blank.draw(key, *np.clip(random.normal(centre, 0.4, (24, 2)), -1, 1))
    blank.type("heldOut", "25 %")
    blank.type("lambda", 0)
    blank.slide("degreeSlider", 0.02, 0.7)
    overfit = blank.settle()
    assert (overfit["status"], overfit["accuracy"]) == ("separable", 1)
    blank.type("lambda", "0,5")
    cured = blank.settle()
    assert cured["status"] == "converged"
    assert cured["fits"][0]["held_out_loss"] < overfit["fits"][0]["held_out_loss"] / 5
    assert blank.text("alpha") == ""
    blank.type("alpha", 100)
    assert blank.settle()["status"] == "diverged"
    assert "α = 100" in blank.text("verdict")
    blank.push("remedy")
    mended = blank.settle()
    assert (mended["status"], mended["settings"]["optimizer"]) == ("converged", "gd")
    assert mended["fits"][0]["cost"] == pytest.approx(cured["fits"][0]["cost"], rel=1e-8)
    edits = 48 + 6
    for _ in range(edits):
        blank.press("Ctrl+Z")
    blank.settle()
    assert blank.window.session.experiment is empty
    assert (blank.text("degree"), blank.text("lambda")) == ("1", "0.1")
    for _ in range(edits):
        blank.press("Ctrl+Shift+Z")
    assert blank.settle() == mended


def test_no_degree_or_lambda_diverges_until_alpha_is_set(start):
    app = start("--optimizer", "gd")
    for name, end in (("degree", 1), ("lambda", 1), ("lambda", 0), ("degree", 0)):
        app.slide(f"{name}Slider", 0.5, end)
        assert app.settle()["status"] != "diverged"
        assert float(app.text("alpha")) == app.window.report()["settings"]["alpha"]
        assert app.text(name) == {"degree": ("1", "12"), "lambda": ("0", "1e10")}[name][end]


def test_the_views_follow_the_playhead_and_the_verdict_still_says_how_it_ends(start):
    app = start("--optimizer", "gd")
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    final, verdict, equation = app.boundary(), app.text("verdict"), app.find("equation").parts()
    app.push("rewindButton")
    app.wait_until(lambda: app.moment.step == 0)
    assert (app.text("cost"), app.text("trainingScore")) == (
        "0.693147",
        f"{100 * share_of_ones(app):.1f} %",
    )
    assert len(app.boundary()) == 0
    app.push("stepButton")
    app.wait_until(lambda: app.moment.step == 1)
    assert app.text("iteration").startswith("iteration 1 of")
    assert app.find("equation").parts() != equation
    ending = verdict.partition(". ")[0]
    assert app.text("verdict").startswith(f"{ending}. Back at iteration 1: ")
    app.type("lambda", 2)
    app.settle()
    assert app.text("iteration").startswith("iteration 1 of")
    app.press("Ctrl+Z")
    app.settle()
    app.slide("timeline", 0.3, 1)
    app.wait_until(lambda: app.moment.step == -1)
    assert np.array_equal(app.boundary(), final)
    plot = app.find("costPlot").viewport()
    app.sweep(plot, QPoint(250, 80), QPoint(150, 80))
    app.wait_until(lambda: 0 < app.moment.step < 100)
    app.click(0, 0)
    app.settle()
    assert app.moment.step == -1


def test_the_threshold_moves_the_boundary_with_no_refit(start, table):
    app = start(table("1,0\n2,1\n3,0\n4,1\n"))
    fit = app.moment.fit
    assert app.boundary()[:, 0] == pytest.approx(2.5, abs=1e-3)
    app.type("threshold", "0,7")
    assert not app.window.is_settled()
    assert app.settle()["accuracy"] == 0.75
    assert app.boundary()[:, 0] == pytest.approx(3.433, abs=1e-3)
    assert app.moment.fit is fit


def test_large_data_follows_the_threshold_and_the_playhead_too(start):
    app = start("--optimizer", "auto", "--degree", "5")
    app.type("sampleSize", "60,000")
    accuracy = app.settle()["accuracy"]
    app.type("threshold", 0.99)
    assert 0.5 < app.settle()["accuracy"] < accuracy - 0.05
    app.push("rewind")
    app.wait_until(lambda: app.text("trainingScore") == f"{100 * (1 - share_of_ones(app)):.1f} %")


def test_a_drag_on_large_data_shows_previews_and_ends_on_the_exact_fit(start):
    app = start("--optimizer", "auto", "--degree", "3")
    app.type("sampleSize", "40,000")
    app.settle()
    slider = app.find("lambdaSlider")
    with app.holding(slider, QPoint(slider.width() * 3 // 4, slider.height() // 2)) as move:
        move(QPoint(slider.width() * 4 // 5, slider.height() // 2))
        app.wait_until(lambda: len(app.moment.run.experiment.dataset) < 40_000)
        preview = app.moment.fit.predict_proba(app.dataset.X)
        assert not app.window.is_settled()
    assert app.settle() == report_of(train(app.moment.experiment))
    assert np.abs(preview - app.moment.fit.predict_proba(app.dataset.X)).mean() < 0.02


def test_a_point_dragged_among_very_many_is_fitted_once_the_hand_lets_go(start):
    app = start("--optimizer", "auto", "--degree", "1")
    app.type("sampleSize", "60,000")
    before = app.settle()
    assert before["rows"] > UNMOVED_ROWS
    app.drag((0, 0.2), (2.5, 1.5))
    assert before != app.settle() == report_of(train(app.moment.experiment))


def test_many_points_are_drawn_where_they_are_after_a_pan(start):
    app = start("--optimizer", "auto", "--held-out", "0")
    app.type("sampleSize", "40,000")
    app.press("H")
    app.settle()
    app.drag((0, 0), (0.6, 0.3))
    app.settle()
    for label, spot in enumerate([(-0.7, 0.7), (1.7, -0.2)]):  # on each moon, far from the other
        row = np.hypot(*(app.dataset.X - spot).T).argmin()
        colour = app.canvas.theme.class_colour(label)
        assert app.colour_at(*app.dataset.X[row]) == colour


def test_a_long_run_shows_as_it_goes_and_stops_where_it_stands(start):
    app = start(*ENDLESS, settle=False)
    seen = set()
    app.wait_until(lambda: seen.add(app.text("verdict")) or sum("J =" in s for s in seen) > 2)
    assert not app.window.is_settled()
    app.push("stopButton")
    reached = int(app.moment.fit.iterations[-1])
    stopped = app.settle()
    assert (stopped["status"], stopped["fits"][0]["iterations"]) == ("iteration_limit", reached)
    assert app.text("maxIterations") == str(reached)
    assert start("--alpha", "1e-6", "--max-iterations", reached).settle() == stopped


def test_a_figure_can_be_copied_while_training(start):
    app = start(*ENDLESS, settle=False)
    app.wait_until(lambda: app.moment.run.progress and app.moment.fit)
    app.push("canvasCopy")
    app.wait_until(lambda: app.moment.notice)
    assert app.moment.notice.text == "The figure is on the clipboard."


def test_edits_while_training_leave_no_stale_result(start):
    app = start(*ENDLESS, settle=False)
    app.wait_until(lambda: app.moment.run.progress)
    app.type("degree", 5)
    app.click(0, 0)
    app.choose("optimizer", "newton")
    report = app.settle()
    assert (report["rows"], len(report["terms"]), report["status"]) == (151, 21, "converged")


def test_closing_ends_a_long_run(start):
    app = start(*ENDLESS, settle=False)
    app.wait_until(lambda: app.moment.run.progress)
    assert app.window.close()
    assert app.window.session._trainer._worker.isFinished()


def test_a_steady_drag_shows_fresh_results(start):
    app = start()
    fit = app.moment.fit
    with app.holding(app.canvas.viewport(), app.pixel(2, 1.2)) as move:
        spots = iter(np.linspace(2, -1, 5000))
        # Each new frame brings the next move, so that the worker is never left alone.
        app.wait_until(
            lambda: (
                move(app.pixel(next(spots), 1 + len(app.text("cost")) / 100))
                or app.moment.fit is not fit
            )
        )
        assert len(app.moment.run.experiment.dataset) == 151


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("lambda", "abc", "not a number"),
        ("lambda", "-1", "0 to 1e10"),
        ("degree", "2.5", "whole"),
        ("threshold", "1", "between 0 and 1"),
    ],
)
def test_a_bad_value_is_explained_and_changes_nothing(start, name, text, words):
    app = start()
    settings, shown = app.settings, app.text(name)
    app.type(name, text)
    app.settle()
    assert words in app.text("verdict")
    assert (app.settings, app.text(name)) == (settings, shown)
    app.type("lambda", "1e-3")
    assert app.settle()["settings"]["lambda"] == 0.001
    assert words not in app.text("verdict")


def test_a_runaway_cost_stays_readable(start):
    app = start("--alpha", "0.3", "--lambda", "1e4")
    plot = app.find("costPlot")
    assert app.window.report()["status"] == "diverged"
    assert plot.log_costs
    assert plot.view.bottom <= plot.curves[0].y.min()
    assert plot.view.top >= plot.curves[0].y.max()
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    assert not app.window.grab().isNull()


def test_other_inputs_in_the_middle_of_a_drag_never_meet_the_old_fit(start):
    app = start("--optimizer", "auto")
    app.push("example-tumours")
    app.settle()
    moments, slider = [], app.find("lambdaSlider")
    with app.holding(slider, slider.rect().center()):
        app.settle()
        app.window.session.changed.connect(moments.append)
        app.window.session.edit(
            "", lambda _: first_example().with_settings(optimizer="gd", max_iterations=10**6)
        )
        app.window.session.playhead.go_to_end()
        app.settle()
    assert all(each.run.experiment.dataset.inputs == each.dataset.inputs for each in moments)


def test_the_legend_of_a_low_cost_plot_does_not_cover_its_curves(start):
    """As under a question on a small projector."""
    app = start()
    plot = app.find("costPlot")
    plot.setFixedSize(em(14), em(5))
    QApplication.processEvents()
    (curve,) = (each for each in plot.curves if "training" in each.title)
    viewport, spot = app.on_plot("costPlot", curve.x[3], curve.y[3])
    image = viewport.grab().toImage()
    spots = [spot + QPoint(across, 0) for across in range(-8, 9)]
    assert all(image.pixelColor(each).lightness() < 200 for each in spots)
