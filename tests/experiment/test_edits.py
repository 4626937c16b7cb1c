import weakref
from dataclasses import replace

import numpy as np
import pytest

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.documents.history import History
from logreg_gui.experiment.examples import EXAMPLES, empty_canvas, example
from logreg_gui.experiment.text.numbers import (
    format_number,
    parse_number,
    parse_numbers,
    parse_whole,
)
from logreg_gui.model import InputError


def test_no_point_changes_sides_when_another_comes_or_goes():
    before = example("moons")
    added = before.with_dataset(edits.add_points(before.dataset, np.zeros((1, 2)), np.ones(1)))
    deleted = before.with_dataset(edits.delete_points(before.dataset, np.array([0])))
    assert (added.held_out[:-1] == before.held_out).all()
    assert (deleted.held_out == before.held_out[1:]).all()


def test_drawn_points_are_held_out_at_the_share_asked_for():
    dataset = empty_canvas().dataset
    for count in range(1, 101):
        dataset = edits.add_points(dataset, np.zeros((1, 2)), np.zeros(1))
        assert abs((dataset.split_keys < 0.25).sum() - count / 4) < 2


def test_classes_keep_their_styles_and_points_when_one_is_removed():
    before = example("three").dataset
    after = edits.remove_class(before, 1)
    assert [(label.name, label.style) for label in after.classes] == [("0", 0), ("2", 2)]
    assert (after.X[after.y == 1] == before.X[before.y == 2]).all()
    assert [label.name for label in edits.add_class(after).classes] == ["0", "2", "3"]


def test_values_are_written_into_a_copy_that_shares_what_did_not_change():
    before, rows = example("moons").dataset, np.array([4, 2])
    after = edits.set_values(before, rows, {1: np.array([7.0, 8.0])})
    assert np.argwhere(after.X != before.X).tolist() == [[2, 1], [4, 1]]
    assert after.X[rows, 1].tolist() == [7, 8]
    assert after.y is before.y
    relabelled = edits.set_values(before, rows, {None: 1 - before.y[rows]})
    assert np.flatnonzero(relabelled.y != before.y).tolist() == [2, 4]
    assert relabelled.X is before.X
    assert edits.set_values(before, rows, {0: before.X[rows, 0], None: before.y[rows]}) is before


def test_a_new_row_is_like_another_or_else_zeros():
    before = example("moons").dataset
    after = edits.add_row(before, like=3, label=1)
    assert (after.X[-1].tolist(), after.y[-1]) == (before.X[3].tolist(), 1)
    first = edits.add_row(empty_canvas(1, classes=False).dataset, like=-1, label=0)
    assert (first.X.tolist(), first.y.tolist(), first.row_numbers.tolist()) == ([[0]], [0], [1])


def test_the_history_forgets_its_oldest_steps_to_stay_in_its_bound():
    present = example("moons")
    history = History(present, max_bytes=5 * present.dataset.X.nbytes)
    for x in range(20):
        moved = edits.move_point(history.present.dataset, 0, np.array([x, 0]), 0)
        history.push(present.with_dataset(moved), "Move")
    undone = 0
    while history.undo_label:
        history.undo()
        undone += 1
    assert undone == 4
    assert history.present.dataset.X[0, 0] == 15


def test_the_history_draws_a_large_sample_again_and_keeps_any_other_rows():
    history, rows, kept = History(example("moons")), [], []
    samples = (replace(EXAMPLES["moons"], size=20_000, seed=n).dataset() for n in range(3))
    for seed, dataset in enumerate(samples):
        if seed == 1:  # as from a file, whose rows its seed may not give
            source = replace(dataset.source, is_repeatable=False)
            dataset = replace(dataset, X=dataset.X + 1, source=source)
        history.push(history.present.with_dataset(edits.swap_positive(dataset)), "Sample")
        history.push(history.present.with_settings(lam=seed), "λ")
        rows.append((dataset.X.copy(), dataset.split_keys.copy(), dataset.source))
        kept.append(weakref.ref(dataset.X))
    assert [each() is not None for each in kept] == [False, True, True]
    for X, keys, source in reversed(rows):
        dataset = history.present.dataset
        assert (np.array_equal(dataset.X, X), np.array_equal(dataset.split_keys, keys)) == (1, 1)
        assert (dataset.source, dataset.swapped) == (source, True)
        history.undo()
        assert history.present.dataset is dataset
        history.undo()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-3", 0.001),
        ("0,5", 0.5),
        ("0,003", 0.003),
        (" 25 % ", 0.25),
        ("−2", -2),
        ("1 000", 1000),
        ("1,000,000", 1e6),
        ("1.500", 1.5),
    ],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "1e999", "1,2,3", "1,000"])
def test_what_is_no_clear_number_is_refused(text):
    with pytest.raises(InputError, match="Type one"):
        parse_number(text)


def test_whole_numbers_take_thousands_marks():
    assert {parse_whole(text) for text in ("2000", "2,000", "2.000", "2e3", "2 000")} == {2000}


def test_numbers_are_shown_as_they_can_be_typed():
    values = [0, 1e-6, 0.003, 25_000, 1e10, -1.5e-7]
    assert [format_number(v) for v in values] == ["0", "1e-6", "0.003", "25000", "1e10", "-1.5e-7"]


@pytest.mark.parametrize("text", ["4.5, 85", "(4.5,85)", "4,5; 85", "4,5 85", "4,5, 85", "4.5;85"])
def test_typed_coordinates(text):
    assert parse_numbers(text) == [4.5, 85]


@pytest.mark.parametrize("changes", [{"axes": (0, 2)}, {"held": ((2, 1.0),)}])
def test_a_slice_names_only_inputs_that_there_are(changes):
    with pytest.raises(InputError, match="no such input"):
        empty_canvas().with_slice(**changes)
