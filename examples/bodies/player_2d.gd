extends CharacterBody2D
## Moves the player with the arrow keys.

const _SPEED := 160.0

@onready var _walker: HeartstringsWalker = $Walker


func _physics_process(_delta: float) -> void:
	var input := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = Vector2.ZERO if _walker.is_busy() else input * _SPEED
	move_and_slide()
