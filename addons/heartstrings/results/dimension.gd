class_name HeartstringsDimension
extends "result.gd"
## What a meter needs to know about a dimension.

## The dimension's id.
var id: String
## Its name, in the player's language.
var label: String
## The lowest value.
var min: int
## The highest value.
var max: int
