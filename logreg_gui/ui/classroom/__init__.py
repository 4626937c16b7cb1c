"""Teaching from the window: lessons, presenting, guessing first, and fits side by side."""
