"""What came of it: small widgets that are handed a `Moment` and draw it."""
