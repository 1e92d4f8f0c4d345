class_name HeartstringsPossibility
extends "result.gd"
## One way in which an activity or a gift could turn out.

## "success" or "backfire", or a gift's taste.
var result: String
## From 0 to 1.
var chance: float
## How far each dimension would move.
var changes: Dictionary[String, int]
## The state afterwards.
var state: String
## The emotion afterwards.
var emotion: String
