"""This module states the limits on the size of the data that the app accepts."""

MAX_CLASSES = 10
MAX_POINTS = 100_000
MAX_KERNEL_POINTS = 20_000
MAX_FILE_BYTES = 100_000_000
MAX_COORDINATE = 1e100  # squared distances must stay finite
MIN_LENGTH = 1e-300  # of a box or a unit, whose reciprocal must stay finite
