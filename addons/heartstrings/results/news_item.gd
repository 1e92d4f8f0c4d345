class_name HeartstringsNewsItem
extends "result.gd"
## Something that happened in the town.

## When, in minutes since day 0 began.
var time: int
## "activity", "bond_formed", "bond_ended" or "state".
var kind: String
## The activity, the kind of bond or the state.
var subject: String
## One sentence for a notice board, in the player's language.
var text: String
## How notable it is.
var weight: int
## The one who did it, and the one it was done to.
var characters: Array[String]
