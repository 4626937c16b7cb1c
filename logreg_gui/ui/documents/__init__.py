"""Work in and out of the window: opening, saving, autosave and exports."""
