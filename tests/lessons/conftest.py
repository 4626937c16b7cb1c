import pytest

from tests.gui.conftest import start  # noqa: F401 (a fixture)
from tests.lessons.audience import Audience


@pytest.fixture
def attend(start):  # noqa: F811
    """Starts a lesson by its key. The test must go through every scene of it."""
    audiences = []

    def attend(key):
        audiences.append(Audience(start(), key))
        return audiences[-1]

    yield attend
    for audience in audiences:
        assert audience.is_at_the_end, "some scenes were not checked"
