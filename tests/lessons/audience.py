"""Someone who sits through a lesson in the real window, and doubts what it says."""

from tests.gui.driver import Driver
from tests.lessons.agreement import check_agreement


class Audience:
    def __init__(self, app: Driver, key):
        self.app, self._seen = app, 0
        app.push(f"lesson-{key}")
        app.settle()

    @property
    def place(self):
        return self.app.moment.viewing.lesson

    @property
    def is_at_the_end(self):
        return self._seen == len(self.place.scenes)

    @property
    def panels(self):
        """The moments of the fits side by side, from left to right."""
        canvases = (self.app.window.findChild(type(self.app.canvas), name) for name in SIDES)
        return [canvas.moment for canvas in canvases if canvas and canvas.isVisible()]

    def scene(self, title):
        """Click on to the next scene, and past its question. Gives the report of its fit."""
        if self._seen:
            self.app.press("PgDown")
            self.app.settle()
        while self.place.has_next_line:
            self.app.press("PgDown")
            self.app.settle()
        if self.place.is_asking or self.app.moment.viewing.hides_fit:
            self.app.press("PgDown")
        assert (self.place.index, self.app.text("sceneTitle")) == (self._seen, title)
        self._seen += 1
        return self._look()

    def tilted(self, plot="canvas"):
        """What is drawn in three dimensions, which must be on the screen."""
        cover = self.app.tilted(plot)
        assert cover.isVisible()
        return cover.source()

    def says(self, *phrases):
        """Ties a check to the words that it is about, so that neither changes alone."""
        scene = self.place.scene
        text = " ".join(
            [scene.note, *scene.derivation, scene.answer, scene.task.done if scene.task else ""]
        )
        for phrase in phrases:
            assert phrase in text

    def solve(self):
        """Gives the report of the solution."""
        assert "Not yet" in self.app.text("taskProgress")
        self.app.push("showSolutionButton")
        report = self._look()
        assert "Done" in self.app.text("taskProgress")
        return report

    def tries(self, control, values):
        """Types each value. Gives the reports of those that do the task."""
        done = {}
        for value in values:
            self.app.type(control, value)
            report = self._look()
            if "Done" in self.app.text("taskProgress"):
                done[value] = report
        return done

    def _look(self):
        report = self.app.settle()
        if self.app.moment.playing:
            self.app.press("L")
            self.app.wait_until(lambda: self.app.moment.step == -1)
            self.app.settle()
        check_agreement(self.app, self.panels)
        return report


SIDES = ("leftCanvas", "canvas", "rightCanvas")
