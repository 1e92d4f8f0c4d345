extends CanvasModulate
## The light of the hour, the lamps and the rain.

const _OVERCAST := Color(0.74, 0.8, 0.9)

## The light from waking to the latest bedtime.
@export var daylight: Gradient

## Whether it is raining.
var is_wet := false


## Lights the village for a share of the day, from 0 to 1.
func show_hour(share: float) -> void:
	color = daylight.sample(share) * (_OVERCAST if is_wet else Color.WHITE)
	$Rain.visible = is_wet
	$Lamps.visible = color.r < 0.9
	for lamp: PointLight2D in $Lamps.get_children():
		lamp.energy = 0.9 * (1 - color.r)
