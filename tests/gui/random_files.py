"""What the random user has to open, and where they save."""

from dataclasses import replace
from itertools import count

import numpy as np
from PySide6.QtWidgets import QFileDialog

from logreg_gui.course.handouts import handout_of
from tests.course.classwork import all_right, homework, save
from tests.homework.solutions import PORT

DECK = 'title = "Mine"\n[[scene]]\nfrom = "line/bend"\n[[scene]]\nfrom = "homework/cost"\n'


class Files:
    def __init__(self, folder):
        self._folder, self._numbers = folder, count()
        self.hand_ins, self.code = folder / "hand-ins", folder / "code/ex2.py"
        lesson = replace(homework(), scenes=homework().scenes[:6])
        self.lesson = save(lesson, folder / "lesson.logreg")
        self.handout = save(handout_of(lesson), folder / "handout.logreg")
        save(all_right(lesson), self.hand_ins / "right.logreg")
        save(handout_of(lesson), self.hand_ins / "blank.logreg")
        (self.hand_ins / "damaged.logreg").write_text("{")
        self.code.parent.mkdir()
        self.code.write_text(PORT.replace("lam / m * shrink", "lam * shrink"))
        self.deck = folder / "deck.toml"
        self.deck.write_text(DECK)
        self.table = folder / "table.csv"
        self.table.write_text(_many_inputs())
        self._openable = [self.lesson, self.handout, self.deck, self.table]

    def new(self, suffix):
        """Only the latest few are kept, as a long run would fill the disk."""
        number = next(self._numbers)
        for old in self._folder.glob(f"out-{number - 20}.*"):
            old.unlink()
        return self._folder / f"out-{number}{suffix}"

    def answer_to(self, dialog, random):
        kinds = dialog.nameFilters()
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self.new(random.choice(kinds).rpartition("*")[2].rstrip(")"))
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return random.choice([self.hand_ins, self.code.parent])
        return self.code if "*.py" in kinds[0] else random.choice(self._openable)


def _many_inputs():
    random = np.random.default_rng(0)
    X, kinds = random.normal(size=(80, 4)).round(2), random.choice(list("uvw"), 80)
    y = X[:, 0] + random.normal(size=80) > 0
    rows = (
        ",".join(map(str, [*x, kind, int(each)])) for x, kind, each in zip(X, kinds, y, strict=True)
    )
    return "\n".join(["a,b,c,d,kind,outcome", *rows])
