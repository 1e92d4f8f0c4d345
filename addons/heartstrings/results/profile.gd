class_name HeartstringsProfile
extends "result.gd"
## Who a character is.

## The character's id.
var id: String
## The name that players see.
var name: String
## Where they are, or "".
var location: String
## Where they live, or "".
var home: String
## Their faction, or "".
var faction: String
## Their traits' ids.
var traits: Array[String]
## Their tags.
var tags: Array[String]
## Whether they are a player.
var player: bool
## Whether they can feel romance, or be its object.
var romanceable: bool
## Whether they take part in the town's own life.
var simulated: bool
## How well known they are, from 0 to 1.
var prominence: float
## Their day of the year, from 0, or -1 if they have none.
var birthday := -1
## What they look like, for generated portraits.
var look: String
