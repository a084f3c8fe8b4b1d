"""Everything that is drawn from data: the plane, and charts."""
