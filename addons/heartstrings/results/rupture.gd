class_name HeartstringsRupture
extends "result.gd"
## Something that has come between a companion and a user.

## "trust_break", "boundary_violation", "hostility" or "withdrawal".
var type: String
## Its name, in the player's language.
var label: String
## From 0 to 1.
var severity: float
## When it began, in minutes since day 0 began.
var time: int
## What the companion should do about it.
var strategy: String
