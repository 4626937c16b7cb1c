"""Tables with a faulty column or a rare class, in the window."""

from pathlib import Path

KINDS = Path(__file__).parents[1] / "files/tables/kinds"


def test_the_button_leaves_out_the_input_that_gives_the_target_away(start):
    app = start(KINDS / "leak.csv", "--target", "y")
    assert app.text("remedy") == "Leave out grams"
    app.push("remedy")
    app.settle()
    report = app.window.report()
    assert (report["status"], report["terms"]) == ("converged", ["intercept", "age", "income"])


def test_only_the_terms_that_cannot_be_estimated_are_marked(start):
    app = start(KINDS / "nested_levels.csv", "--target", "y")
    app.show("coefficients")
    marked = [row[0].strip() for row in app.cells("coefficients") if "aliased" in row]
    assert marked == ["none", "no line"]
    app.push("liftObstacle")
    app.settle()
    assert not any("aliased" in row for row in app.cells("coefficients"))


def test_the_baseline_stands_under_the_accuracy(start):
    app = start(KINDS / "rare_event.csv", "--target", "y")
    assert (app.text("trainingScore"), app.text("trainingBaseline")) == (
        "95.0 %",
        "baseline 95.0 %",
    )
    assert app.text("heldOutBaseline") == ""
