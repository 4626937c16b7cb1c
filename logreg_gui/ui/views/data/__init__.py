"""The Data view: the rows as a table that can be sorted and edited."""
