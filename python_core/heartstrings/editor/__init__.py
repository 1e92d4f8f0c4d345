"""The service behind the Heartstrings tab in Godot's editor."""
