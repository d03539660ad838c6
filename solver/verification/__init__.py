"""Checking what the solver has claimed. Nothing in a record is believed."""
