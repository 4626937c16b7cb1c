"""Where the app keeps its own files: the platform's usual folders, or the one in LOGREG_HOME."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_Location = QStandardPaths.StandardLocation


def data_folder() -> Path:
    return _folder(_Location.GenericDataLocation)


def preferences() -> QSettings:
    """Qt merges what several windows write, and reads what it can of a damaged file."""
    path = _folder(_Location.GenericConfigLocation) / "settings.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def _folder(location: _Location) -> Path:
    if home := os.getenv("LOGREG_HOME"):
        return Path(home)
    return Path(QStandardPaths.writableLocation(location), "logistic-lab")
