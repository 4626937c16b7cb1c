"""The menus: every action with its key, and when it applies."""
