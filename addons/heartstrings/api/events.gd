# Generated from the Python core by `python dev.py generate`. Do not edit.
extends Node
## The [code]Heartstrings[/code] autoload's signal for each event.

## What [param who] feels toward [param toward] has moved in one dimension.
signal value_changed(who: String, toward: String, dimension: String, old_value: int, new_value: int)
## A relationship's state changed.
signal state_changed(who: String, toward: String, old_state: String, new_state: String)
## A relationship reached this state for the first time. Give rewards here.
signal state_unlocked(who: String, toward: String, state: String)
## The emotion that [param who] shows to [param toward] changed.
signal emotion_changed(who: String, toward: String, old_emotion: String, new_emotion: String)
## Two characters have met for the first time.
signal met(who: String, toward: String)
## An activity was done; [param result] is "success" or "backfire".
signal activity_performed(activity: String, target: String, actor: String, result: String)
## An item was given. [param taste] is how much the target likes it, such as "loved".
signal gift_given(item: String, target: String, actor: String, taste: String)
## A player now meets an activity's requirements with someone.
signal activity_available(who: String, toward: String, activity: String)
## Someone has a new memory.
signal memory_formed(who: String, toward: String, memory: String)
## [param who] has noticed that [param toward] keeps doing things with this tag.
signal habit_noticed(who: String, toward: String, tag: String)
## A new day began: at midnight, or at [code]settings.day_starts_at[/code].
signal day_started(day: int)
## A story flag changed.
signal flag_changed(flag: String)
## One of someone's attributes changed.
signal attribute_changed(who: String, attribute: String, old_value: Variant, new_value: Variant)
## A result that has [code]emits[/code] was applied to what [param who] feels toward [param toward].
## For a deed with no target, [param who] is "".
signal emitted(name: String, who: String, toward: String)
## Someone has gone away, or has returned.
signal away_changed(who: String, away: bool)
## Someone joined the world.
signal character_added(who: String)
## Someone left the world.
signal character_removed(who: String)
## Someone's location changed. Nowhere is "".
signal character_moved(who: String, old_location: String, new_location: String)
## A bond now runs from [param source] to [param target]. A mutual one is reported once.
signal bond_formed(source: String, kind: String, target: String)
## A bond has ended. [param reason] is "faded", "soured", "broken", "left", "kin", "replaced",
## "removed", "gone" or "died".
signal bond_ended(source: String, kind: String, target: String, reason: String)
## Someone reached a new stage of life.
signal life_stage_changed(who: String, old_stage: String, new_stage: String)
## A companion's tier of closeness rose or fell.
signal tier_changed(who: String, user: String, old_tier: int, new_tier: int)
## A companion and a user have a rupture (a quarrel). It replaces any less serious one.
signal rupture_started(who: String, user: String, rupture_type: String, severity: float)
## A rupture is over.
signal rupture_repaired(who: String, user: String, rupture_type: String)
## A companion and a user have reached a milestone.
signal milestone_reached(who: String, user: String, milestone: String)
## A pattern has been seen often enough, for long enough, to be surfaced.
signal pattern_noticed(who: String, user: String, pattern_type: String, subject: String)
## A companion has learned something about a user.
signal fact_learned(who: String, user: String, fact_id: int, text: String)
## A message spoke of self-harm or danger. This is a hint, not a safety system.
signal crisis_detected(who: String, user: String)
## A user has said that they are under age. They get no romance until [code]set_minor[/code] is
## false.
signal minor_suspected(who: String, user: String)
## A message was sexual, and one of the two is a child. No LLM should answer it.
signal message_withheld(who: String, user: String)
## A conversation is over.
signal session_ended(who: String, user: String)
## A companion's memory of a user was erased.
signal user_forgotten(who: String, user: String)
## [param who] saw what [param actor] did to [param target], which is "" for a deed that had none.
signal activity_witnessed(who: String, activity: String, target: String, actor: String)
## [param who] heard from [param teller] what [param actor] did to [param target].
signal rumour_heard(who: String, teller: String, activity: String, target: String, actor: String)
## [param who] is jealous over their lover, [param toward], because of [param rival].
signal jealousy_felt(who: String, toward: String, rival: String)
## A lie has reached [param who], who knows that it is false.
signal lie_exposed(who: String, liar: String)
## A child was born, or adopted.
signal character_born(who: String)
## Someone died.
signal character_died(who: String, cause: String)
## The heir now has the id [param player], and the former player has the id [param predecessor].
signal player_succeeded(player: String, heir: String, predecessor: String)
## The first day of a season began.
signal season_started(season: String)
## Someone is pregnant, alone if [param partner] is "". [code]character_born[/code] follows in time.
signal child_expected(who: String, partner: String)
## The actor has promised someone something.
signal promise_made(promise: String, to: String, actor: String)
## A promise was kept in time.
signal promise_kept(promise: String, to: String, actor: String)
## A promise's time has run out.
signal promise_broken(promise: String, to: String, actor: String)
## A player's reputation with a faction or a location changed.
signal reputation_changed(group: String, toward: String, old_value: int, new_value: int)
## Someone has learned a secret. The teller is "" if they found it out by themselves.
signal secret_learned(who: String, secret: String, teller: String)
## A secret's owner has found out that the teller passed it on.
signal secret_traced(who: String, secret: String, teller: String)
## A storylet can now be started.
signal storylet_ready(storylet: String, who: String, toward: String)
## Someone comes to a player with a storylet. Nothing changes until the game starts it.
signal approached(who: String, toward: String, storylet: String)
## A storylet is open, because the game started it or a [code]next[/code] led to it.
signal storylet_started(storylet: String, who: String, toward: String)
## A storylet is over. The choice is "" if none was made.
signal storylet_ended(storylet: String, who: String, toward: String, choice: String)
## Another era began; "" is none.
signal era_changed(old_era: String, new_era: String)
## One of the [code]walkers[/code] has set off. They keep their old location until they
## [code]arrive[/code].
signal walk_started(who: String, location: String, spot: String, doing: String)
## Someone's schedule has given them another [param spot] or [param doing], or their walk is over.
signal stop_reached(who: String, location: String, spot: String, doing: String)

# Every type of event, and where it names the characters whom it is about.
const _SUBJECTS: Dictionary[StringName, Array] = {
	&"value_changed": [1],
	&"state_changed": [1],
	&"state_unlocked": [1],
	&"emotion_changed": [1],
	&"met": [1],
	&"activity_performed": [2],
	&"gift_given": [2],
	&"activity_available": [1],
	&"memory_formed": [1],
	&"habit_noticed": [1],
	&"day_started": [],
	&"flag_changed": [],
	&"attribute_changed": [1],
	&"emitted": [2],
	&"away_changed": [1],
	&"character_added": [1],
	&"character_removed": [1],
	&"character_moved": [1],
	&"bond_formed": [1, 3],
	&"bond_ended": [1, 3],
	&"life_stage_changed": [1],
	&"tier_changed": [1],
	&"rupture_started": [1],
	&"rupture_repaired": [1],
	&"milestone_reached": [1],
	&"pattern_noticed": [1],
	&"fact_learned": [1],
	&"crisis_detected": [1],
	&"minor_suspected": [1],
	&"message_withheld": [1],
	&"session_ended": [1],
	&"user_forgotten": [1],
	&"activity_witnessed": [1],
	&"rumour_heard": [1],
	&"jealousy_felt": [1],
	&"lie_exposed": [1],
	&"character_born": [1],
	&"character_died": [1],
	&"player_succeeded": [],
	&"season_started": [],
	&"child_expected": [1],
	&"promise_made": [2],
	&"promise_kept": [2],
	&"promise_broken": [2],
	&"reputation_changed": [],
	&"secret_learned": [1],
	&"secret_traced": [1],
	&"storylet_ready": [2],
	&"approached": [1],
	&"storylet_started": [2],
	&"storylet_ended": [2],
	&"era_changed": [],
	&"walk_started": [1],
	&"stop_reached": [1],
}
