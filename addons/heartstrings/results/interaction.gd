class_name HeartstringsInteraction
extends "result.gd"
## One entry of a relationship's history.

## When, in minutes since day 0 began.
var time: int
## The activity's id, or "gift:" and the item's.
var activity: String
## "success" or "backfire", or a gift's taste.
var result: String
## How far each dimension moved.
var changes: Dictionary[String, int]
## The reaction.
var emotion: String
## The notes that the game gave.
var notes: String
