"""These panels stand beside the canvas, and set the data and the learner or show the risks."""
