"""The window. Views are handed values and draw them; none talks to another."""
