"""`logreg-gui --self-test`: use every library once, so that a missing one fails a build."""
