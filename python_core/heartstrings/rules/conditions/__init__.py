"""The condition language: `romance >= 30 and not remembers("quarrel")`."""
