"""The state behind the window: edits go in, and `Moment`s come out."""
