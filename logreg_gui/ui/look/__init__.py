"""How the window looks: its themes, sizes, icons, notation and formulas."""
