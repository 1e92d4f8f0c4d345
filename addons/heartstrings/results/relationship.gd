class_name HeartstringsRelationship
extends "result.gd"
## What one character feels toward another.

## Who feels it.
var who: String
## Toward whom.
var toward: String
## Each dimension's value.
var values: Dictionary[String, int]
## The band of each dimension that has bands.
var bands: Dictionary[String, String]
## The state's id.
var state: String
## The emotion that shows.
var emotion: String
## How the last interactions went, from -1 to 1.
var mood: float
## Every state that it has been in, in order.
var unlocked_states: Array[String]
## When they met, in minutes since day 0 began, or -1 if they have not.
var first_met := -1
## When they last interacted, or -1 if they have not.
var last_interaction := -1
## How many interactions there have been.
var interactions: int
## What is remembered for good, oldest first.
var memories: Array[String]
## The tags that count as the other's habits now.
var habits: Array[String]
## How many times each timed feeling is stacked.
var feelings: Dictionary[String, int]
