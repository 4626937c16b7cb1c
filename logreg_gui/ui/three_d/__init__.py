"""Pictures in three dimensions. `painting.paint` draws a `Scene`, and needs no widget."""
