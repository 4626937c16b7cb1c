"""The teacher's side of homework: handing it out, and the marks."""
