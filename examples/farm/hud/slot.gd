extends Button
## A stack in the bag: items of one kind and one quality.

## The item's id.
var item := ""
## Its quality, from 0 to 3.
var stars := 0:
	set(quality):
		stars = quality
		for star: Control in $Stars.get_children():
			star.visible = star.get_index() < quality
## How many there are.
var count := 0:
	set(number):
		count = number
		$Count.text = str(number) if number > 1 else ""
