extends VBoxContainer
## Where the player stands with the chat companion: tier, tone, any rupture, milestones, and all
## that has been said.

const MILESTONES: Array[String] = [
	"first_joke_landed",
	"first_vulnerability",
	"first_support_given",
	"shared_secret",
	"first_disagreement",
	"inside_joke_created",
]


func _ready() -> void:
	for milestone in MILESTONES:
		var chip := Label.new()
		chip.name = milestone
		%Milestones.add_child(chip)
	Heartstrings.world_replaced.connect(_name_chips)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready() and Heartstrings.has_world():
		_name_chips()


## Reads everything again.
func refresh() -> void:
	var companion := Heartstrings.companion(Cast.COMPANION)
	%Tier.text = tr("Tier %d of 6: %s") % [companion.tier, companion.tier_name]
	%TierBar.value = companion.tier
	var tones := [companion.warmth * 100, companion.trust * 100, companion.playfulness * 100]
	%Tone.text = tr("Warmth %.0f%% · Openness %.0f%% · Playfulness %.0f%%") % tones
	%Rupture.visible = companion.rupture != null
	if companion.rupture:
		%Rupture.text = tr("Rupture: %s. An apology may mend it.") % companion.rupture.label
	var reached := companion.milestones.map(
		func(one: HeartstringsMilestone) -> String: return one.type
	)
	for chip: Label in %Milestones.get_children():
		chip.theme_type_variation = &"Reached" if String(chip.name) in reached else &"Unreached"
	%Log.text = "\n".join(Heartstrings.transcript(Cast.COMPANION).map(_logged))


func _logged(line: HeartstringsTranscriptLine) -> String:
	var said := tr(line.text) if line.text in SpeechBox.IDEAS else line.text
	return "%s: %s" % [Heartstrings.name_of(line.speaker), said]


func _name_chips() -> void:
	for chip: Label in %Milestones.get_children():
		chip.text = Heartstrings.label("milestone", chip.name)
