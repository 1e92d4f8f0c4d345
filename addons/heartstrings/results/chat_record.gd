class_name HeartstringsChatRecord
extends "result.gd"
## A chat message, without its words.

## When, in minutes since day 0 began.
var time: int
## What kind of message it was, such as "joke" or "hostile".
var category: String
## From -1 to 1.
var sentiment: float
## From 0 to 1.
var vulnerability: float
