"""Pictures of why: marks on the canvas, and beside it what they add up to."""
