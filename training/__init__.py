"""Trains the built-in message reader."""
