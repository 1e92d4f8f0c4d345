class_name HeartstringsMilestone
extends "result.gd"
## Something that a companion and a user have done for the first time.

## Its id, such as "shared_secret".
var type: String
## Its name, in the player's language.
var label: String
## When, in minutes since day 0 began.
var time: int
## The start of the user's message, or "".
var context: String
