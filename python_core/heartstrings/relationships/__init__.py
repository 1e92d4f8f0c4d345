"""What characters feel toward each other, and what changes it."""
