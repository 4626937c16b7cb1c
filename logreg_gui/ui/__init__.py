"""The window. Views are handed values and draw them; none talks to another."""

import PySide6.QtWidgets  # noqa: F401  pyqtgraph takes the Qt binding that is already loaded
