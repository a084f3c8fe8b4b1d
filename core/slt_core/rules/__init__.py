"""Decision functions: what a learner leaves behind, and how to evaluate it quickly."""
