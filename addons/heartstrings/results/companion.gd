class_name HeartstringsCompanion
extends "result.gd"
## Where a companion stands with a user.

## The companion.
var who: String
## The user.
var user: String
## How close they are, from 1.
var tier: int
## The tier's name, in the player's language.
var tier_name: String
## The tier that [member tier] is moving toward.
var earned_tier: int
## The interactions that earn the next tier, or -1 at the top.
var next_tier_at := -1
## The messages that counted.
var interactions: int
## All the messages.
var messages: int
## From 0, distant, to 1, affectionate.
var warmth: float
## From 0, guarded, to 1, confiding.
var trust: float
## From 0, serious, to 1, teasing.
var playfulness: float
## Of the latest positive and hostile messages, the share that were positive.
var positive_ratio: float
## How open the latest messages were, from 0 to 1.
var vulnerability: float
## The share of recent days with a message.
var consistency: float
## Whether a conversation is going on.
var in_session: bool
## Whether the user has lately spoken of self-harm or danger.
var crisis: bool
## The open rupture, or null.
var rupture: HeartstringsRupture
## The milestones reached, oldest first.
var milestones: Array[HeartstringsMilestone]
## What the companion has noticed, surest first.
var patterns: Array[HeartstringsPattern]
## How many messages there have been of each category.
var totals: Dictionary[String, int]


func _convert(field: String, value: Variant) -> Variant:
	return HeartstringsRupture.new(value) if field == "rupture" else value
