"""The parts of the playground round the canvas."""
