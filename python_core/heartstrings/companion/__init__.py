"""Chat companions: tiers, ruptures, milestones, patterns and the message reader."""
