"""These small tools are used all over the core, and know nothing of learning."""
