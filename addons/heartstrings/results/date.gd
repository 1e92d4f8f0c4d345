# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsDate
extends "res://addons/heartstrings/results/result.gd"
## A day of the calendar.

## From [code]calendar.first_year[/code].
var year: int
## Its id, or "" if the calendar has no seasons.
var season: String
## The day of the season from 1, or with no seasons that of the year.
var day: int
## The day of the week, from 0.
var weekday: int
## Its id in [code]calendar.weekdays[/code], or "".
var weekday_name: String
## Such as "Spring 12, year 3".
var text: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	year = fields["year"]
	season = Phrases.text(fields["season"])
	day = fields["day"]
	weekday = fields["weekday"]
	weekday_name = Phrases.text(fields["weekday_name"])
	text = Phrases.text(fields["text"])
