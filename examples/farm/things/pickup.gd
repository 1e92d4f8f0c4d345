extends "thing.gd"
## An item that lies about or grows here, and is back each morning with a new quality.

const Bag := preload("../hud/bag.gd")

const _STARS: Array[int] = [0, 0, 0, 1, 1, 2, 3]

## Its id in the rules, which is also the name of its picture.
@export var item := ""
## Where it goes.
@export var bag: Bag

var _stars := 0


func _ready() -> void:
	prompt = item.capitalize()
	$Picture.texture = Bag.picture_of(item)
	renew()


## Puts it into the bag.
func use() -> void:
	hide()
	bag.add(item, _stars)


## Grows back.
func renew() -> void:
	_stars = _STARS.pick_random()
	$Star.visible = _stars > 0
	show()
