"""A target's values as classes, and those of them that are y = 1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logreg_gui.files.quoting import listed, quoted
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.columns.labels import Levels, first_is_event
from logreg_gui.files.tables.columns.rules import Doubt
from logreg_gui.limits import MAX_CLASSES, InputError
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.translation import in_every_language, mark, tr

REST = mark("not {name}")  # the class that holds all the others


class Classes(NamedTuple):
    names: tuple[str, ...]
    y: Floats
    swapped: bool = False  # the first of two is the positive one
    notes: tuple[str, ...] = ()


def classes_of(target: Column, positive: str | None) -> Classes:
    if positive is None:
        _check_count(target)
    names, y = target.as_levels()
    if positive is None and len(names) == 2 and target.distinct_numbers.tolist() != [0, 1]:
        return Classes(names, y, *first_is_event(target.name, names))
    if positive is None:
        return Classes(names, y, False, _rare_note(target.name, names, y))
    chosen, is_rest = find_positive(names, positive)
    if not chosen:
        raise InputError(
            tr(
                "The target {name} has no class {label}. Choose one or more of {names}.",
                name=quoted(target.name),
                label=quoted(_unknown_part(names, positive)),
                names=listed(names),
            )
        )
    if len(chosen) == len(names) > 1:
        raise InputError(
            tr("Every class of {name} is positive. Leave one out.", name=quoted(target.name))
        )
    if len(names) <= 2:
        return Classes(names, y, len(names) == 2 and (chosen == [0]) != is_rest)
    name = ", ".join(names[index] for index in chosen)
    return Classes((tr(REST, name=name), name), np.isin(y, chosen).astype(float), is_rest)


def find_positive(names: Sequence[str], positive: str) -> tuple[list[int], bool]:
    """The classes that it lists, and whether it means the rest, as "not a" does."""
    levels = Levels(names)
    if (chosen := levels.find_all(positive)) or not (others := rest_of(positive)):
        return chosen, False
    return levels.find_all(others), True


def rest_of(name: str) -> str:
    """The a of "not a", in whichever language that class was named. Empty for another name."""
    for form in in_every_language(REST):
        before, _, after = form.partition("{name}")
        if name.startswith(before) and name.endswith(after):
            return name.removeprefix(before).removesuffix(after)
    return ""


def _unknown_part(names: Sequence[str], positive: str) -> str:
    levels = Levels(names)
    return next((part for part in positive.split(",") if levels.find(part) is None), positive)


def check_no_shares(target: Column) -> None:
    values = target.distinct_numbers
    if len(values) > 2 and values[0] >= 0 and values[-1] <= 1:
        raise InputError(
            tr(
                "{name} holds shares, which are not classes. Choose the column with the trials "
                "that they are shares of (--trials), or the linear model.",
                name=quoted(target.name),
            )
        )


def lost_classes(target: Column, rows: Mask, filled: dict[str, Mask]) -> tuple[str, ...]:
    """A note on the classes that no row of `rows` has. `filled` is by the name of each input."""
    if rows.all() or target.distinct > MAX_CLASSES:
        return ()
    names, y = target.take(target.is_filled).as_levels()
    is_lost = ~np.isin(np.arange(len(names)), y[rows[target.is_filled]])
    if not is_lost.any():
        return ()
    theirs = np.flatnonzero(target.is_filled)[is_lost[y.astype(np.intp)]]
    cause = tr(
        "Every row where {target} is {labels} has a gap, most often in {name}.",
        target=quoted(target.name),
        labels=listed(names[index] for index in np.flatnonzero(is_lost)),
        name=quoted(min(filled, key=lambda name: np.count_nonzero(filled[name][theirs]))),
    )
    if np.count_nonzero(~is_lost) < 2:
        raise InputError(
            tr("{cause} Only one class remains. Leave that column out, or fill it.", cause=cause)
        )
    return (Doubt(tr("{cause} To keep those rows, leave that column out.", cause=cause)),)


def _check_count(target: Column) -> None:
    if target.distinct > MAX_CLASSES:
        cause = tr(
            "The target {name} has {count:,} different values, and the limit is {limit} classes.",
            name=quoted(target.name),
            count=target.distinct,
            limit=MAX_CLASSES,
        )
        if target.is_word.any():
            raise InputError(tr("{cause} Choose another target.", cause=cause))
        raise InputError(tr("{cause} Choose another target, or the linear model.", cause=cause))


def _rare_note(target: str, classes: tuple[str, ...], y: Floats) -> tuple[str, ...]:
    if len(classes) < 3:
        return ()
    sizes = np.bincount(y.astype(np.intp))
    rare = [name for name, size in zip(classes, sizes, strict=True) if size <= 2]
    if not rare or np.sort(sizes)[-2] < 10:
        return ()
    return (
        tr(
            "{name} has {count} classes, with only a row or two of {names}. If that is a slip, "
            "list it as missing.",
            name=quoted(target),
            count=len(classes),
            names=listed(rare),
        ),
    )
