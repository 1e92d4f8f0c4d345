extends CharacterBody3D
## Moves the player with the arrow keys.

const _SPEED := 5.0

@onready var _walker: HeartstringsWalker = $Walker


func _physics_process(delta: float) -> void:
	var input := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	input = Vector2.ZERO if _walker.is_busy() else input * _SPEED
	velocity = Vector3(input.x, velocity.y + get_gravity().y * delta, input.y)
	move_and_slide()
