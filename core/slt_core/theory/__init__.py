"""The mathematics that bounds and labs share."""
