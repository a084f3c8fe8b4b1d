"""These modules hold the parts that several learners share."""
