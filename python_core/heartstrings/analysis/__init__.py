"""Checks, routes and simulations for designers. A running game never imports this."""
