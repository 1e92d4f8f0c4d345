"""The tables of a rules file, one module for each subject."""
