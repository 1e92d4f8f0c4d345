"""Whole screens at a time, cut down to what the one who looks at them knows."""
