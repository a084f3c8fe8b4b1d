"""What the window knows, apart from how it is shown."""
