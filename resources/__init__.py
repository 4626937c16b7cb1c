"""Example data with its credits. Installed as `logreg_gui.resources`."""
