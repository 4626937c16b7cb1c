"""Tables and saved work in; saved work, scripts and spreadsheets out. No Qt."""
