"""Requests from Godot in, replies out. Nothing here knows a game rule."""
