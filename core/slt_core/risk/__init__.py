"""This package measures a fit's errors on its points, and its true risk under a distribution."""
