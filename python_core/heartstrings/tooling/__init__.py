"""Finding Godot, installing the addon and building runtimes. Knows nothing of the game."""
