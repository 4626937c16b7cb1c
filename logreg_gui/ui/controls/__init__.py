"""What a person chooses: settings, classes, tools and the playhead."""
