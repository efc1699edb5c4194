"""Carries a land-cover map's C to the dates of other scenes. `detector.detect_change` gives the order of work."""
