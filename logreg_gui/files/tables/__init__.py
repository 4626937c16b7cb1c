"""Tables in: from a file or the clipboard to a data set."""
