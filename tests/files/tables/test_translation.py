"""Notes and refusals, in a language whose letters are all capitals."""

import re
from gettext import NullTranslations

import pytest

from logreg_gui import translation


class Capitals(NullTranslations):
    def gettext(self, message):
        return re.sub(
            r"{[^}]*}|%(?:\(\w+\))?[sr]|</?b>|([a-z])",
            lambda m: m[0].upper() if m[1] else m[0],
            message,
        )

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture(autouse=True)
def capitals(monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", Capitals())


def test_no_part_of_a_note_stays_english(read):
    rows = [f"{i},{i}%,2024-01-05,{i % 2}\n" for i in range(1, 30)]
    rows[5:5] = "30,,,1\n", "# REMARK\n", "ID,X,DAY,Y\n", "31,7,,0\n"
    notes = read("".join(["TITLE\n\nID,X,DAY,Y\n", *rows, "TOTAL,,,\n"])).source.notes
    assert len(notes) == 9
    assert [note for note in notes if note != note.upper()] == []


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("X,Y\n", {}),
        ("X,Y\n1,0\n2,1\n3,4,5\n", {}),
        ("X,Y\n1,0\n2,1\n", {"positive": "7"}),
        (",".join("ABCDEFGHIJKLMN") + "\n" + "1," * 13 + "1\n", {"target": "Z"}),
    ],
)
def test_no_part_of_a_refusal_stays_english(refusal, content, options):
    assert refusal(content, **options).isupper()
