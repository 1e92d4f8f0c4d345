class_name HeartstringsBond
extends "result.gd"
## A bond in the town.

## The character that it runs from.
var source: String
## Its kind, such as "lover_of".
var kind: String
## The character, faction or location that it runs to.
var target: String
