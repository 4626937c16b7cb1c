"""What belongs to the process and not to a window: its folders, log and last resorts."""
