"""Fitting the scorer on labelled sets."""
