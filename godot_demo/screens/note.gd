class_name Note
extends Control
## A slip of paper on the notice board.

const MOST_TILT_DEGREES := 1.1


## Writes on it, and pins it up a little askew.
func write(headline: String, detail: String, paper: StringName) -> void:
	%Headline.text = headline
	%Detail.text = detail
	%Detail.visible = not detail.is_empty()
	%Paper.theme_type_variation = paper
	%Paper.rotation_degrees = sin(headline.hash()) * MOST_TILT_DEGREES
