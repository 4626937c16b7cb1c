"""The manual. Installed as `logreg_gui.docs`, so that Help needs no network."""
