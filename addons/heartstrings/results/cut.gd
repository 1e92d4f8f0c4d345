class_name HeartstringsCut
extends "result.gd"
## A part of a gain that a limit held back.

## Where the gain was.
var dimension: String
## How much of it was lost.
var amount: int
## Why, in the player's language.
var reason: String
