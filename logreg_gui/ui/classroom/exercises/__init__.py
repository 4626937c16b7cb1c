"""Tasks and questions: the forms in which a teacher makes them, and where a student replies."""
