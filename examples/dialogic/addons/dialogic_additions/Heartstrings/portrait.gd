@tool
extends DialogicPortrait
## A Dialogic portrait scene that follows a character's emotion.
##
## Its child "Portrait" is a [HeartstringsPortrait], whose bottom centre is at the origin.


func _get_covered_rect() -> Rect2:
	return $Portrait.get_rect()


func _set_mirror(mirror: bool) -> void:
	$Portrait.flip_h = mirror


func _should_do_portrait_update(_character: DialogicCharacter, _portrait: String) -> bool:
	return true
