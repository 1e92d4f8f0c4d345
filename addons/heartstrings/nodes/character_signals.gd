# Generated from the Python core by `python dev.py generate`. Do not edit.
@tool
extends Node
## The signals of a [code]HeartstringsCharacter[/code]: the autoload's, without the ids of the
## character and of [code]toward[/code].

## What [code]who[/code] feels toward [code]toward[/code] has moved in one dimension.
signal value_changed(dimension: String, old_value: int, new_value: int)
## A relationship's state changed.
signal state_changed(old_state: String, new_state: String)
## A relationship reached this state for the first time. Give rewards here.
signal state_unlocked(state: String)
## The emotion that [code]who[/code] shows to [code]toward[/code] changed.
signal emotion_changed(old_emotion: String, new_emotion: String)
## Two characters have met for the first time.
signal met
## An activity was done; [param result] is "success" or "backfire".
signal activity_performed(activity: String, result: String)
## An item was given. [param taste] is how much the target likes it, such as "loved".
signal gift_given(item: String, taste: String)
## A player now meets an activity's requirements with someone.
signal activity_available(activity: String)
## Someone has a new memory.
signal memory_formed(memory: String)
## [code]who[/code] has noticed that [code]toward[/code] keeps doing things with this tag.
signal habit_noticed(tag: String)
## One of someone's attributes changed.
signal attribute_changed(attribute: String, old_value: Variant, new_value: Variant)
## A result that has [code]emits[/code] was applied to what [code]who[/code] feels toward
## [code]toward[/code]. For a deed with no target, [code]who[/code] is "".
signal emitted(name: String)
## Someone has gone away, or has returned.
signal away_changed(away: bool)
## Someone joined the world.
signal character_added
## Someone left the world.
signal character_removed
## Someone's location changed. Nowhere is "".
signal character_moved(old_location: String, new_location: String)
## A bond now runs from [param source] to [param target]. A mutual one is reported once.
signal bond_formed(source: String, kind: String, target: String)
## A bond has ended. [param reason] is "faded", "soured", "broken", "left", "kin", "replaced",
## "removed", "gone" or "died".
signal bond_ended(source: String, kind: String, target: String, reason: String)
## Someone reached a new stage of life.
signal life_stage_changed(old_stage: String, new_stage: String)
## A companion's tier of closeness rose or fell.
signal tier_changed(old_tier: int, new_tier: int)
## A companion and a user have a rupture (a quarrel). It replaces any less serious one.
signal rupture_started(rupture_type: String, severity: float)
## A rupture is over.
signal rupture_repaired(rupture_type: String)
## A companion and a user have reached a milestone.
signal milestone_reached(milestone: String)
## A pattern has been seen often enough, for long enough, to be surfaced.
signal pattern_noticed(pattern_type: String, subject: String)
## A companion has learned something about a user.
signal fact_learned(fact_id: int, text: String)
## A message spoke of self-harm or danger. This is a hint, not a safety system.
signal crisis_detected
## A user has said that they are under age. They get no romance until [code]set_minor[/code] is
## false.
signal minor_suspected
## A message was sexual, and one of the two is a child. No LLM should answer it.
signal message_withheld
## A conversation is over.
signal session_ended
## A companion's memory of a user was erased.
signal user_forgotten
## [code]who[/code] saw what [param actor] did to [param target], which is "" for a deed that had
## none.
signal activity_witnessed(activity: String, target: String, actor: String)
## [code]who[/code] heard from [param teller] what [param actor] did to [param target].
signal rumour_heard(teller: String, activity: String, target: String, actor: String)
## [code]who[/code] is jealous over their lover, [code]toward[/code], because of [param rival].
signal jealousy_felt(rival: String)
## A lie has reached [code]who[/code], who knows that it is false.
signal lie_exposed(liar: String)
## A child was born, or adopted.
signal character_born
## Someone died.
signal character_died(cause: String)
## Someone is pregnant, alone if [param partner] is "". [code]character_born[/code] follows in time.
signal child_expected(partner: String)
## The actor has promised someone something.
signal promise_made(promise: String)
## A promise was kept in time.
signal promise_kept(promise: String)
## A promise's time has run out.
signal promise_broken(promise: String)
## Someone has learned a secret. The teller is "" if they found it out by themselves.
signal secret_learned(secret: String, teller: String)
## A secret's owner has found out that the teller passed it on.
signal secret_traced(secret: String, teller: String)
## A storylet can now be started.
signal storylet_ready(storylet: String)
## Someone comes to a player with a storylet. Nothing changes until the game starts it.
signal approached(storylet: String)
## A storylet is open, because the game started it or a [code]next[/code] led to it.
signal storylet_started(storylet: String)
## A storylet is over. The choice is "" if none was made.
signal storylet_ended(storylet: String, choice: String)
## One of the [code]walkers[/code] has set off. They keep their old location until they
## [code]arrive[/code].
signal walk_started(location: String, spot: String, doing: String)
## Someone's schedule has given them another [param spot] or [param doing], or their walk is over.
signal stop_reached(location: String, spot: String, doing: String)

# For each event, where it names `toward` (0 if nowhere), and where its arguments are.
const _ROUTES: Dictionary[StringName, Array] = {
	&"value_changed": [2, [3, 4, 5]],
	&"state_changed": [2, [3, 4]],
	&"state_unlocked": [2, [3]],
	&"emotion_changed": [2, [3, 4]],
	&"met": [2, []],
	&"activity_performed": [3, [1, 4]],
	&"gift_given": [3, [1, 4]],
	&"activity_available": [2, [3]],
	&"memory_formed": [2, [3]],
	&"habit_noticed": [2, [3]],
	&"attribute_changed": [0, [2, 3, 4]],
	&"emitted": [3, [1]],
	&"away_changed": [0, [2]],
	&"character_added": [0, []],
	&"character_removed": [0, []],
	&"character_moved": [0, [2, 3]],
	&"bond_formed": [0, [1, 2, 3]],
	&"bond_ended": [0, [1, 2, 3, 4]],
	&"life_stage_changed": [0, [2, 3]],
	&"tier_changed": [2, [3, 4]],
	&"rupture_started": [2, [3, 4]],
	&"rupture_repaired": [2, [3]],
	&"milestone_reached": [2, [3]],
	&"pattern_noticed": [2, [3, 4]],
	&"fact_learned": [2, [3, 4]],
	&"crisis_detected": [2, []],
	&"minor_suspected": [2, []],
	&"message_withheld": [2, []],
	&"session_ended": [2, []],
	&"user_forgotten": [2, []],
	&"activity_witnessed": [0, [2, 3, 4]],
	&"rumour_heard": [0, [2, 3, 4, 5]],
	&"jealousy_felt": [2, [3]],
	&"lie_exposed": [0, [2]],
	&"character_born": [0, []],
	&"character_died": [0, [2]],
	&"child_expected": [0, [2]],
	&"promise_made": [3, [1]],
	&"promise_kept": [3, [1]],
	&"promise_broken": [3, [1]],
	&"secret_learned": [0, [2, 3]],
	&"secret_traced": [0, [2, 3]],
	&"storylet_ready": [3, [1]],
	&"approached": [2, [3]],
	&"storylet_started": [3, [1]],
	&"storylet_ended": [3, [1, 4]],
	&"walk_started": [0, [2, 3, 4]],
	&"stop_reached": [0, [2, 3, 4]],
}
