"""The search for routes, which plays the engine itself on copies of a relationship."""
