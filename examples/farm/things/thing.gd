extends Node2D
## Something that the player can walk up to and use.

## The player has used it.
signal used

## What shows beside it while the player is near.
@export var prompt := ""


## Uses it.
func use() -> void:
	used.emit()
