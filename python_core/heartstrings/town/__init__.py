"""Bonds, gossip and all that characters do by themselves."""
