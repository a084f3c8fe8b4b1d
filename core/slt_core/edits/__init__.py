"""Each edit here takes a scene and gives a new one, leaving the old one as it was."""
