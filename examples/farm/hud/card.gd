extends PanelContainer
## The card of the villager whom the player is talking to. The player's walker opens it.

## Whose card it is. The walker sets this, here and on each control inside.
var character_id := "":
	set(id):
		character_id = id
		%Name.text = id.capitalize()
		%Face.texture = load("res://art/people/%s_face.svg" % id)
		%Note.text = ""


## Offers what is in the player's hand as a gift.
func offer(item: String, stars: int) -> void:
	%Note.text = ""
	%Give.text = "Give what you hold:" if item else "Your bag is empty."
	%Gift.offered = [item]
	%Gift.args = {"stars": stars}


func _explain(_title: String, text: String) -> void:
	%Note.text = text
