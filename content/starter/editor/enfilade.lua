---@meta
-- Enfilade's scripting API, for editors. It is generated from the .proto files, and never run.

---@class Vec3
---@field x number
---@field y number
---@field z number

---A point, or the name of a character or of something marked on the level.
---@alias Point string|Vec3|number[]

---All that the script remembers. It holds numbers, strings, booleans and tables of them.
---@type table
state = {}

---Handlers, by the kind of event.
on = {}

---What `after` and `every` call.
---@type table<string, fun(data: table)>
timer = {}

---What `wait_until` and `break_when` ask.
---@type table<string, fun(who: string): boolean|nil>
condition = {}

---@class SequenceStep
---@field move_to? Point Goes there.
---@field follow_path? string Walks an entry of `patrol_paths` once.
---@field play? string Plays an entry of `action_packs`.
---@field face? Point Turns to that point.
---@field break_prop? string Strikes an entry of `props` until it breaks.
---@field say? string Says a line, and waits for its end.
---@field wait? number Waits this many seconds.
---@field wait_until? string Waits until one of the script's conditions is true.
---@field signal? string Sends the script a signal of this name.
---@field watchful? boolean With a move, a path or a pack: it fights what it meets, and then carries on.
---@field walk? boolean With a move or a path: it does not run.

---The actor fired.
---@param who string The actor.
---@param hit string The name of the character hit, or "".
---@param from Vec3 Where the bullet started.
---@param to Vec3 Where it stopped. For a projectile, the end of its first metre.
function on.shot(who, hit, from, to) end

---The actor was hit.
---@param who string The actor.
---@param by string The shooter's or thrower's name, or "" for nobody.
---@param amount integer Its damage, which may be more than the health that was left.
---@param zone string "head", "torso" or "legs"; or "" for a blast or a blow.
function on.damaged(who, by, amount, zone) end

---The actor died.
---@param who string The actor.
---@param by string The shooter's or thrower's name, or "" if a command killed it.
---@param zone string Of the hit that killed it, as in Damaged.
function on.killed(who, by, zone) end

---The actor recognised an enemy.
---@param who string The actor.
---@param contact string The name of the character seen.
function on.identified(who, contact) end

---The actor changed what it is doing.
---@param who string The actor.
---@param from string The skill that ended, or "none".
---@param to string The skill that began, or "none".
---@param reason string Why.
---@param suspends boolean The skill in `from` has not ended: it waits for the reflex to be over.
---@param resumes boolean The skill in `to` goes on from where a reflex interrupted it.
function on.skill_changed(who, from, to, reason, suspends, resumes) end

---The actor began a life.
---@param who string The actor.
---@param faction string Its side.
---@param at Vec3 Where its feet are.
function on.spawned(who, faction, at) end

---The actor left the match.
---@param who string The actor.
function on.removed(who) end

---The actor reached the goal of an order or a task.
---@param who string The actor.
function on.arrived(who) end

---A command could not be carried out.
---@param reason string Why.
function on.command_rejected(reason) end

---The actor's bullet or grenade hit a prop.
---@param who string The actor.
---@param prop string The prop's name.
---@param amount integer Its damage, which may be more than the health that was left.
function on.prop_damaged(who, prop, amount) end

---The actor's bullet or grenade broke a prop.
---@param who string The actor.
---@param prop string The prop's name.
function on.prop_broken(who, prop) end

---The actor knows of no open way to where it wants to go.
---@param who string The actor.
---@param goal Vec3 Where it wanted to go.
function on.blocked(who, goal) end

---The actor began to cross a link.
---@param who string The actor.
---@param link string The link's name, or "" for one that `find_links` added.
---@param action string The name of its animation.
---@param to Vec3 Where the character will land.
function on.link_taken(who, link, action, to) end

---The actor, a player, came under fire.
---@param who string The actor.
---@param bearing number The way that the shot sounded as if it came from, as a facing in steps of 10 degrees. Unset if it was too quiet to hear.
---@param hit boolean Whether the bullet hit.
function on.threatened(who, bearing, hit) end

---The squad that the actor leads began or ended a manoeuvre.
---@param who string The actor.
---@param to string "advance", "pull_back", "fix_and_flank", "search", "hold_zone", "clear", "firefight", "envelop" or "none".
---@param reason string Why it began, or why the last one ended.
function on.maneuver_changed(who, to, reason) end

---The actor lies waiting to be revived.
---@param who string The actor.
---@param by string Who did it.
function on.downed(who, by) end

---The actor got up again.
---@param who string The actor.
---@param by string Who helped, or "" for a command.
function on.revived(who, by) end

---The actor swung a blow.
---@param who string The actor.
---@param hit string The name of the character hit, or "".
function on.struck(who, hit) end

---The actor gave up a task.
---@param who string The actor.
---@param reason string Why.
function on.task_failed(who, reason) end

---The actor, a player or a stand-in, joined.
---@param who string The actor.
function on.player_joined(who) end

---The actor, a player or a stand-in, left.
---@param who string The actor.
function on.player_left(who) end

---The actor came into a trigger.
---@param who string The actor.
---@param trigger string Its name.
function on.trigger_entered(who, trigger) end

---The actor went out of a trigger, or died in it.
---@param who string The actor.
---@param trigger string Its name.
function on.trigger_left(who, trigger) end

---The actor, a player, used a trigger.
---@param who string The actor.
---@param trigger string Its name.
function on.used(who, trigger) end

---The last of a group died, and none will respawn.
---@param group string Its name. That of all players is "players".
function on.group_wiped_out(group) end

---The actor's sequence is over.
---@param who string The actor.
---@param name string As it was given.
---@param how string "finished", "failed", "stopped", "died", or the entry of `break_on` or `break_when`.
function on.sequence_ended(who, name, how) end

---The actor began a line of dialogue.
---@param who string The actor.
---@param line string As it was asked for.
---@param text string Its subtitle.
---@param duration number In seconds.
function on.said(who, line, text, duration) end

---The actor was told where an enemy is.
---@param who string The actor.
---@param contact string His name.
function on.revealed(who, contact) end

---A script or a command has something to tell every client.
---@param name string 1 to 64 bytes.
---@param data table Up to 16 KB.
function on.emitted(name, data) end

---The game or a player has something to tell the script.
---@param name string 1 to 64 bytes.
---@param data table Up to 16 KB.
---@param sender string The character that it comes from, or "". A player may send only those of `player_signals`.
function on.signal(name, data, sender) end

---The match began, with a script or a mode, or after a wait for players.
function on.start() end

---Values of the definitions changed, so GetMatch may have news.
function on.definitions_changed() end

---The actor, a player, has a new name, as the script needed its old one.
---@param who string The actor.
---@param from string The name that it had.
function on.renamed(who, from) end

---The actor took a pickup, or a dropped weapon.
---@param who string The actor.
---@param pickup string Its name, or "" for a dropped weapon.
---@param weapon string The weapon that it gave, or "".
function on.picked_up(who, pickup, weapon) end

---The actor opened, shut or broke a door.
---@param who string The actor.
---@param door string Its name.
---@param open boolean Whether it is open now.
---@param broken boolean Whether it opened by being broken.
function on.door_changed(who, door, open, broken) end

---The actor changed an objective. There is no actor if time or a command did it.
---@param who string The actor.
---@param objective string Its name.
---@param owner string The faction that has it now, or "".
---@param change string "captured", "used", "taken", "dropped", "returned", "delivered", "destroyed", or "set" if a command changed its owner.
function on.objective_changed(who, objective, owner, change) end

---A side scored. The actor earned it, if anyone did.
---@param who string The actor.
---@param faction string The side.
---@param points integer How much.
---@param score integer What it has now.
---@param reason string As the script gave it.
function on.scored(who, faction, points, score, reason) end

---A later round of the mode began.
---@param round integer From 2.
---@param changed_ends boolean Whether the sides have just changed ends.
function on.round_began(round, changed_ends) end

---The countdown of `set_clock` reached 0.
---@param phase string What it was timing.
function on.clock_ran_out(phase) end

---The actor went over to another side.
---@param who string The actor.
---@param faction string Its new side.
function on.faction_changed(who, faction) end

---The actor told its friends something.
---@param who string The actor.
---@param call string What kind of call, for picking a voice line: "contact", "reloading", "grenade", "smoke", "flanking_left", "flanking_right", "covering", "falling_back", "man_down", "attacking", "defending", "gathering", "fetching", "escorting", "intercepting", "following", "holding", "objective_won", "objective_lost", "objective_threatened" or "carrier_seen".
---@param text string Its subtitle, such as "They have B".
---@param reason string Why it called.
---@param objective string The objective that it is about, or "".
---@param at Vec3 The place that it is about, as the soldier believes it.
---@param range number How far away friends hear it, in metres. 0 is by radio, to the whole side.
function on.called_out(who, call, text, reason, objective, at, range) end

---The actor threw a grenade.
---@param who string The actor.
---@param grenade string Its kind.
---@param from Vec3 Where its flight began.
---@param velocity Vec3 In metres a second.
function on.grenade_thrown(who, grenade, from, velocity) end

---The actor's grenade went off, or its projectile ended. There is no actor if it was nobody's.
---@param who string The actor.
---@param grenade string Its kind.
---@param at Vec3 Where it was.
function on.grenade_burst(who, grenade, at) end

---@class SpawnCharacter
---@field name? string Unique in the match.
---@field faction? string Its side.
---@field archetype? string Its kind.
---@field at? Point Where its feet are. It snaps to the navmesh within 2 m.
---@field facing? number In degrees.
---@field group? string A group for it to join or begin, or "".

---Adds an AI character, who does not respawn.
---@param name? string|SpawnCharacter Unique in the match.
---@param faction? string|SpawnCharacter Its side.
---@param archetype? string|SpawnCharacter Its kind.
---@param at? Point|SpawnCharacter Where its feet are. It snaps to the navmesh within 2 m.
---@param facing? number|SpawnCharacter In degrees.
---@param group? string|SpawnCharacter A group for it to join or begin, or "".
function spawn(name, faction, archetype, at, facing, group) end

---@class Remove
---@field who? string A character or a group.

---Takes characters out of the match for good.
---@param who? string|Remove A character or a group.
function remove(who) end

---@class Teleport
---@field who? string A character or a group.
---@field to? Point It snaps to the navmesh within 2 m.
---@field facing? number In degrees. Unset, they keep their facing.

---Moves living characters to the nearest free places around a point.
---@param who? string|Teleport A character or a group.
---@param to? Point|Teleport It snaps to the navmesh within 2 m.
---@param facing? number|Teleport In degrees. Unset, they keep their facing.
function teleport(who, to, facing) end

---@class SetHealth
---@field who? string A character or a group.
---@field health? integer 0 kills, even the invulnerable.

---Sets the health of living characters. The downed get up, or die.
---@param who? string|SetHealth A character or a group.
---@param health? integer|SetHealth 0 kills, even the invulnerable.
function set_health(who, health) end

---@class AdvanceTo
---@field who? string An AI character or a group.
---@field to? Point It snaps to the navmesh within 2 m.

---A standing order: go there, fighting what you meet, then search the area.
---@param who? string|AdvanceTo An AI character or a group.
---@param to? Point|AdvanceTo It snaps to the navmesh within 2 m.
function advance_to(who, to) end

---@class SetPreferredTarget
---@field who? string An AI character or a group.
---@field target? string A character, or "" to clear the mark.

---Adds `preferred_target_weight` to one character's score. It reveals nothing: the mark counts only once the soldier has identified that character.
---@param who? string|SetPreferredTarget An AI character or a group.
---@param target? string|SetPreferredTarget A character, or "" to clear the mark.
function set_preferred_target(who, target) end

---@class EndMatch
---@field winner? string A faction, or "" for a draw.

---Ends the match.
---@param winner? string|EndMatch A faction, or "" for a draw.
function end_match(winner) end

---@class DefineZone
---@field name? string Its name.
---@field at? Point The middle of its base.
---@field radius? number In metres; at least 0.5.
---@field height? number In metres. Unset, it is 4.
---@field follow? string The name of a character on whom it rides, or "".

---Creates a zone, or replaces the one of that name for all who have it.
---@param name? string|DefineZone Its name.
---@param at? Point|DefineZone The middle of its base.
---@param radius? number|DefineZone In metres; at least 0.5.
---@param height? number|DefineZone In metres. Unset, it is 4.
---@param follow? string|DefineZone The name of a character on whom it rides, or "".
function define_zone(name, at, radius, height, follow) end

---@class SetZone
---@field who? string An AI character or a group.
---@field zone? string A zone, or "" to set them free.

---Gives soldiers a zone to keep to, in this life and later ones.
---@param who? string|SetZone An AI character or a group.
---@param zone? string|SetZone A zone, or "" to set them free.
function set_zone(who, zone) end

---@class SetBehavior
---@field who? string An AI character or a group.
---@field combat_behavior? string An entry of `combat_behaviors`.

---Gives soldiers another combat behaviour, in this life and later ones.
---@param who? string|SetBehavior An AI character or a group.
---@param combat_behavior? string|SetBehavior An entry of `combat_behaviors`.
function set_behavior(who, combat_behavior) end

---@class SetBlocker
---@field name? string An entry of `blockers` or of `props`.
---@field enabled? boolean Whether it stands. True also mends a broken prop. Unset, it stays as it is.
---@field place? integer 0 for its `at`, or from 1 for one of its `other_places`. Unset, it stays where it is.

---Changes a blocker or a prop. Soldiers learn of it when one of their faction sees or touches it.
---@param name? string|SetBlocker An entry of `blockers` or of `props`.
---@param enabled? boolean|SetBlocker Whether it stands. True also mends a broken prop. Unset, it stays as it is.
---@param place? integer|SetBlocker 0 for its `at`, or from 1 for one of its `other_places`. Unset, it stays where it is.
function set_blocker(name, enabled, place) end

---@class PullBackTo
---@field who? string An AI character or a group.
---@field to? Point It snaps to the navmesh within 2 m.

---A standing order: break off any fight, go there, and stay. A squad goes by bounds.
---@param who? string|PullBackTo An AI character or a group.
---@param to? Point|PullBackTo It snaps to the navmesh within 2 m.
function pull_back_to(who, to) end

---@class Activate
---@field spawn? string The name of an entry of `spawns`.

---Brings a spawn into the match. If it is in already, its dead begin new lives.
---@param spawn? string|Activate The name of an entry of `spawns`.
function activate(spawn) end

---Starts a match that is waiting for players, or warming up.
function start_match() end

---@class Revive
---@field who? string A character or a group.

---Helps downed characters up at once.
---@param who? string|Revive A character or a group.
function revive(who) end

---@class GiveWeapon
---@field who? string A character or a group.
---@field weapon? string For a player, an entry of `weapons`. For the AI, an entry of `weapon_skills`, or a weapon that one of them fires.

---Arms living characters for the rest of their lives. The AI, and a player who has no free slot, give up what is in hand.
---@param who? string|GiveWeapon A character or a group.
---@param weapon? string|GiveWeapon For a player, an entry of `weapons`. For the AI, an entry of `weapon_skills`, or a weapon that one of them fires.
function give_weapon(who, weapon) end

---@class GiveAmmunition
---@field who? string A character or a group.
---@field rounds? integer From 1 to 1,000,000.
---@field weapon? string The weapon that they are for, or "" for all that are carried.

---Adds spare rounds. A weapon that never runs out is passed over.
---@param who? string|GiveAmmunition A character or a group.
---@param rounds? integer|GiveAmmunition From 1 to 1,000,000.
---@param weapon? string|GiveAmmunition The weapon that they are for, or "" for all that are carried.
function give_ammunition(who, rounds, weapon) end

---@class AddSkill
---@field who? string An AI character or a group.
---@field skill? string Its name.

---Lets a skill run, in this life and later ones.
---@param who? string|AddSkill An AI character or a group.
---@param skill? string|AddSkill Its name.
function add_skill(who, skill) end

---@class RemoveSkill
---@field who? string An AI character or a group.
---@field skill? string Its name.

---Stops a skill, in this life and later ones. What it had claimed is freed.
---@param who? string|RemoveSkill An AI character or a group.
---@param skill? string|RemoveSkill Its name.
function remove_skill(who, skill) end

---@class SetTargeting
---@field who? string An AI character or a group.
---@field targeting? string An entry of `targeting_params`, or "" for that of the archetype.

---Gives soldiers another way to pick targets, in this life and later ones.
---@param who? string|SetTargeting An AI character or a group.
---@param targeting? string|SetTargeting An entry of `targeting_params`, or "" for that of the archetype.
function set_targeting(who, targeting) end

---@class SetRemap
---@field who? string A character or a group.
---@field animation_remap? string An entry of `animation_remaps`, or "" for that of the class.

---Gives characters another set of animations, in this life and later ones.
---@param who? string|SetRemap A character or a group.
---@param animation_remap? string|SetRemap An entry of `animation_remaps`, or "" for that of the class.
function set_remap(who, animation_remap) end

---@class SetHostility
---@field faction? string One of them.
---@field other? string The other.
---@field hostile? boolean True for enemies, and false for neutrals, who forget each other.

---Changes how two factions stand to each other. Either way they are no longer allies.
---@param faction? string|SetHostility One of them.
---@param other? string|SetHostility The other.
---@param hostile? boolean|SetHostility True for enemies, and false for neutrals, who forget each other.
function set_hostility(faction, other, hostile) end

---@class SetFleeing
---@field who? string An AI character or a group.
---@field fleeing? boolean False lets them decide again.

---Makes soldiers flee from every enemy, even those that they could fight.
---@param who? string|SetFleeing An AI character or a group.
---@param fleeing? boolean|SetFleeing False lets them decide again.
function set_fleeing(who, fleeing) end

---@class PatchDefinitions
---@field sets? string|string[] Each is KEY.PATH=VALUE, as for `--set`.

---Changes values of the definitions for the rest of the round: all of them, or none.
---@param sets? string|string[]|PatchDefinitions Each is KEY.PATH=VALUE, as for `--set`.
function patch(sets) end

---@class Reveal
---@field who? string An AI character or a group.
---@field target? string A character or a group. Those who are dead, or no enemies, are passed over.

---Tells soldiers where enemies are at this moment, as a report would. It is the only way to give a mind what it has not perceived, and leaves a `revealed` event.
---@param who? string|Reveal An AI character or a group.
---@param target? string|Reveal A character or a group. Those who are dead, or no enemies, are passed over.
function reveal(who, target) end

---@class CancelOrder
---@field who? string An AI character or a group.

---Ends `advance_to` or `pull_back_to`. The soldiers stay where they are.
---@param who? string|CancelOrder An AI character or a group.
function cancel_order(who) end

---@class TakeOver
---@field who? string An AI character or a group.

---Until `release`, soldiers only carry out their tasks. Their senses stay on.
---@param who? string|TakeOver An AI character or a group.
function take_over(who) end

---@class Release
---@field who? string An AI character or a group.

---Ends `take_over`, and any task and sequence.
---@param who? string|Release An AI character or a group.
function release(who) end

---@class MoveTo
---@field who? string An AI character or a group.
---@field to? Point It snaps to the navmesh within 2 m.
---@field watchful? boolean If true, it fights what it meets, and then carries on. Otherwise it takes no notice.
---@field walk? boolean If true, it does not run.

---A task, which replaces any other. It ends with `arrived` or `task_failed`.
---@param who? string|MoveTo An AI character or a group.
---@param to? Point|MoveTo It snaps to the navmesh within 2 m.
---@param watchful? boolean|MoveTo If true, it fights what it meets, and then carries on. Otherwise it takes no notice.
---@param walk? boolean|MoveTo If true, it does not run.
function move_to(who, to, watchful, walk) end

---@class FollowPath
---@field who? string An AI character or a group.
---@field patrol_path? string An entry of `patrol_paths`.
---@field watchful? boolean If true, it fights what it meets, and then carries on. Otherwise it takes no notice.
---@field walk? boolean If true, it does not run.

---A task: to each stop of a path in turn, with its waits. It ends with `arrived` or `task_failed`.
---@param who? string|FollowPath An AI character or a group.
---@param patrol_path? string|FollowPath An entry of `patrol_paths`.
---@param watchful? boolean|FollowPath If true, it fights what it meets, and then carries on. Otherwise it takes no notice.
---@param walk? boolean|FollowPath If true, it does not run.
function follow_path(who, patrol_path, watchful, walk) end

---@class PlayPack
---@field who? string An AI character or a group.
---@field action_pack? string An entry of `action_packs`.
---@field watchful? boolean If true, it fights what it meets, and then carries on. Otherwise it takes no notice.

---A task: go to an action pack, and play its three parts.
---@param who? string|PlayPack An AI character or a group.
---@param action_pack? string|PlayPack An entry of `action_packs`.
---@param watchful? boolean|PlayPack If true, it fights what it meets, and then carries on. Otherwise it takes no notice.
function play(who, action_pack, watchful) end

---@class FaceTowards
---@field who? string An AI character or a group.
---@field towards? Point It may be anywhere.

---A task: turn to a point, and keep that facing when idle.
---@param who? string|FaceTowards An AI character or a group.
---@param towards? Point|FaceTowards It may be anywhere.
function face(who, towards) end

---@class BreakProp
---@field who? string An AI character or a group.
---@field prop? string An entry of `props`.

---A task: go to a prop, and strike it until it breaks.
---@param who? string|BreakProp An AI character or a group.
---@param prop? string|BreakProp An entry of `props`.
function break_prop(who, prop) end

---@class Say
---@field who? string A character or a group.
---@field line? string An entry of `lines`, or else the words themselves.

---Causes a `said` event. Of a group, the first living member speaks.
---@param who? string|Say A character or a group.
---@param line? string|Say An entry of `lines`, or else the words themselves.
function say(who, line) end

---@class RunSequence
---@field who? string An AI character or a group.
---@field steps? SequenceStep[] From 1 to 1,000.
---@field break_on? string|string[] What ends it early: `shot_at`, `disturbed` (it glimpsed or heard something), or any kind of event whose actor is the soldier, such as `damaged` or `identified`.
---@field break_when? string One of the script's conditions, which ends it early.
---@field name? string For `sequence_ended`.
---@field loop? boolean If true, the first step follows the last.

---Gives each soldier a list of steps, in place of any that it has. It ends with `sequence_ended`.
---@param who? string|RunSequence An AI character or a group.
---@param steps? SequenceStep[]|RunSequence From 1 to 1,000.
---@param break_on? string|string[]|RunSequence What ends it early: `shot_at`, `disturbed` (it glimpsed or heard something), or any kind of event whose actor is the soldier, such as `damaged` or `identified`.
---@param break_when? string|RunSequence One of the script's conditions, which ends it early.
---@param name? string|RunSequence For `sequence_ended`.
---@param loop? boolean|RunSequence If true, the first step follows the last.
function sequence(who, steps, break_on, break_when, name, loop) end

---@class Emit
---@field name? string 1 to 64 bytes.
---@field data? table Up to 16 KB.

---Causes an `emitted` event, which reaches every client reliably.
---@param name? string|Emit 1 to 64 bytes.
---@param data? table|Emit Up to 16 KB.
function emit(name, data) end

---@class SetCaption
---@field name? string Which caption, of at most 16.
---@field text? string Up to 256 bytes, or "" to take it away.

---Sets text that every snapshot carries, so that those who join later see it too.
---@param name? string|SetCaption Which caption, of at most 16.
---@param text? string|SetCaption Up to 256 bytes, or "" to take it away.
function set_caption(name, text) end

---@class Signal
---@field name? string 1 to 64 bytes.
---@field data? table Up to 16 KB.
---@field sender? string The character that it comes from, or "". A player may send only those of `player_signals`.

---Causes a `signal` event, and so calls the script's `on.signal`.
---@param name? string|Signal 1 to 64 bytes.
---@param data? table|Signal Up to 16 KB.
---@param sender? string|Signal The character that it comes from, or "". A player may send only those of `player_signals`.
function signal(name, data, sender) end

---@class After
---@field seconds? number From now.
---@field timer? string The name of the function.
---@field data? table Up to 16 KB.

---Calls `timer.NAME(data)` once. Up to 10,000 timers may wait.
---@param seconds? number|After From now.
---@param timer? string|After The name of the function.
---@param data? table|After Up to 16 KB.
function after(seconds, timer, data) end

---@class Every
---@field seconds? number Before the first call, and between calls.
---@field timer? string The name of the function.
---@field data? table Up to 16 KB.

---Calls `timer.NAME(data)` until it is cancelled.
---@param seconds? number|Every Before the first call, and between calls.
---@param timer? string|Every The name of the function.
---@param data? table|Every Up to 16 KB.
function every(seconds, timer, data) end

---@class CancelTimer
---@field timer? string The name of the function.

---Drops all waiting calls of a timer.
---@param timer? string|CancelTimer The name of the function.
function cancel(timer) end

---@class FormSquad
---@field who? string|string[] AI characters or groups.

---Takes soldiers of one faction out of their squads, and makes a squad of them. All get the order, the zone and the patrol path of the first, who leads. A squad has 2 to 64 members.
---@param who? string|string[]|FormSquad AI characters or groups.
function form_squad(who) end

---@class JoinSquad
---@field who? string An AI character or a group.
---@field squad_of? string An AI character of the same faction. If it has no squad, it leads a new one.

---Takes soldiers out of their squads, and puts them in another's. They get its order, its zone and its patrol path.
---@param who? string|JoinSquad An AI character or a group.
---@param squad_of? string|JoinSquad An AI character of the same faction. If it has no squad, it leads a new one.
function join_squad(who, squad_of) end

---@class LeaveSquad
---@field who? string An AI character or a group.

---Takes soldiers out of their squads. A squad that is left with one member is no more.
---@param who? string|LeaveSquad An AI character or a group.
function leave_squad(who) end

---@class Damage
---@field who? string A character or a group.
---@field amount? integer From 1 to 1,000,000,000. No multiplier or shield changes it.
---@field by? string A character, or "" for nobody.
---@field zone? string For the events: "head", "torso", "legs" or "".

---Hits the living, later in this tick. They feel it as a bullet, hear the shot if `by` has a weapon, and a kill is his.
---@param who? string|Damage A character or a group.
---@param amount? integer|Damage From 1 to 1,000,000,000. No multiplier or shield changes it.
---@param by? string|Damage A character, or "" for nobody.
---@param zone? string|Damage For the events: "head", "torso", "legs" or "".
function damage(who, amount, by, zone) end

---@class Burst
---@field at? Point It may be anywhere within 10 km of the level.
---@field grenade? string An entry of `grenades`.
---@field by? string A character, or "" for nobody.
---@field harmless? boolean If true, the blast hurts nothing: the game reports its own hits with `damage`.
---@field name? string The `name` of a shown grenade that this ends, or "".

---Bursts a grenade, later in this tick: with its blast, its sound and its smoke.
---@param at? Point|Burst It may be anywhere within 10 km of the level.
---@param grenade? string|Burst An entry of `grenades`.
---@param by? string|Burst A character, or "" for nobody.
---@param harmless? boolean|Burst If true, the blast hurts nothing: the game reports its own hits with `damage`.
---@param name? string|Burst The `name` of a shown grenade that this ends, or "".
function burst(at, grenade, by, harmless, name) end

---@class ShowGrenade
---@field name? string 1 to 64 bytes. A new name adds one, and a known name moves it. Up to 1,024 may be shown.
---@field grenade? string An entry of `grenades`.
---@field at? Point Where it is.
---@field velocity? Point In metres a second.
---@field by? string The character who threw it, or "" for nobody.

---Shows the AI a grenade that the game flies itself. Between these commands it falls and bounces as others do. It never bursts: it ends with a `burst` of its name, or a second after its fuse time.
---@param name? string|ShowGrenade 1 to 64 bytes. A new name adds one, and a known name moves it. Up to 1,024 may be shown.
---@param grenade? string|ShowGrenade An entry of `grenades`.
---@param at? Point|ShowGrenade Where it is.
---@param velocity? Point|ShowGrenade In metres a second.
---@param by? string|ShowGrenade The character who threw it, or "" for nobody.
function show_grenade(name, grenade, at, velocity, by) end

---@class SetDifficulty
---@field who? string An AI character or a group.
---@field difficulty? string An entry of `difficulties`, or "" for that of the archetype.

---Gives soldiers another difficulty, in this life and later ones.
---@param who? string|SetDifficulty An AI character or a group.
---@param difficulty? string|SetDifficulty An entry of `difficulties`, or "" for that of the archetype.
function set_difficulty(who, difficulty) end

---@class SetDoor
---@field name? string An entry of `doors`.
---@field open? boolean False also mends a broken door. Unset, it stays as it is.
---@field locked? boolean Unset, it stays as it is.

---Opens, shuts, locks or unlocks a door. Soldiers learn of it when they see or try the door.
---@param name? string|SetDoor An entry of `doors`.
---@param open? boolean|SetDoor False also mends a broken door. Unset, it stays as it is.
---@param locked? boolean|SetDoor Unset, it stays as it is.
function set_door(name, open, locked) end

---@class SetObjective
---@field name? string A new name makes one, which needs `kind` and `at`. A match may have 64.
---@field kind? string "hold", "carry", "use", "escort" or "destroy".
---@field at? Point It snaps to the navmesh within 2 m. A thing that is carried goes home to it.
---@field radius? number In metres, from 0.5 to 200.
---@field height? number In metres.
---@field owner? string A faction, or "" for nobody. It also has it at the start of later rounds.
---@field seconds? number To capture it, to use it, or for it to go home when it is dropped.
---@field to? Point Where it is to be carried.
---@field subject? string The character to escort, or the prop to destroy.
---@field weight? number What it is worth to a commander.
---@field active? boolean Whether it is in play.
---@field public_owner? boolean Whether all are told who has it.
---@field public_progress? boolean Whether all are told who is taking it.
---@field public_position? boolean Whether all are told where it is.

---Makes an objective, or changes one. What is unset stays as it is, or has the preset of `objectives`.
---@param name? string|SetObjective A new name makes one, which needs `kind` and `at`. A match may have 64.
---@param kind? string|SetObjective "hold", "carry", "use", "escort" or "destroy".
---@param at? Point|SetObjective It snaps to the navmesh within 2 m. A thing that is carried goes home to it.
---@param radius? number|SetObjective In metres, from 0.5 to 200.
---@param height? number|SetObjective In metres.
---@param owner? string|SetObjective A faction, or "" for nobody. It also has it at the start of later rounds.
---@param seconds? number|SetObjective To capture it, to use it, or for it to go home when it is dropped.
---@param to? Point|SetObjective Where it is to be carried.
---@param subject? string|SetObjective The character to escort, or the prop to destroy.
---@param weight? number|SetObjective What it is worth to a commander.
---@param active? boolean|SetObjective Whether it is in play.
---@param public_owner? boolean|SetObjective Whether all are told who has it.
---@param public_progress? boolean|SetObjective Whether all are told who is taking it.
---@param public_position? boolean|SetObjective Whether all are told where it is.
function set_objective(name, kind, at, radius, height, owner, seconds, to, subject, weight, active, public_owner, public_progress, public_position) end

---@class AddScore
---@field faction? string The side.
---@field points? integer From -1,000,000 to 1,000,000.
---@field by? string The character who earned them, and gets them on the scoreboard too; or "".
---@field reason? string Up to 256 bytes, for the event.

---Adds to a side's score, with a `scored` event.
---@param faction? string|AddScore The side.
---@param points? integer|AddScore From -1,000,000 to 1,000,000.
---@param by? string|AddScore The character who earned them, and gets them on the scoreboard too; or "".
---@param reason? string|AddScore Up to 256 bytes, for the event.
function add_score(faction, points, by, reason) end

---@class Credit
---@field who? string A character or a group.
---@field points? integer From -1,000,000 to 1,000,000.

---Adds to characters' own scores on the scoreboard, and not to their side's.
---@param who? string|Credit A character or a group.
---@param points? integer|Credit From -1,000,000 to 1,000,000.
function credit(who, points) end

---@class SetClock
---@field seconds? number From now. 0 takes the countdown away.
---@field phase? string What is being timed, such as "round": 1 to 64 bytes.

---Shows a countdown in place of the match's own, which goes on. It ends with `clock_ran_out`.
---@param seconds? number|SetClock From now. 0 takes the countdown away.
---@param phase? string|SetClock What is being timed, such as "round": 1 to 64 bytes.
function set_clock(seconds, phase) end

---@class SetAim
---@field faction? string Whose players, or "" for all.
---@field text? string Up to 256 bytes, or "" for the mode's `aim`.

---Tells players what to do.
---@param faction? string|SetAim Whose players, or "" for all.
---@param text? string|SetAim Up to 256 bytes, or "" for the mode's `aim`.
function set_aim(faction, text) end

---@class Respawn
---@field who? string A character or a group.
---@field at? Point Unset, at their base.
---@field facing? number In degrees, with `at`.

---Gives characters a new life at once, whether they are dead or alive. Puppets are passed over.
---@param who? string|Respawn A character or a group.
---@param at? Point|Respawn Unset, at their base.
---@param facing? number|Respawn In degrees, with `at`.
function respawn(who, at, facing) end

---@class SetRespawning
---@field respawning? boolean If false, only `respawn` and `new_round` bring them back.

---Stops or starts the respawning of the dead, for everyone.
---@param respawning? boolean|SetRespawning If false, only `respawn` and `new_round` bring them back.
function set_respawning(respawning) end

---@class NewRound
---@field change_ends? boolean If true, the two sides change bases, and each gets what the other had.

---Begins the mode's next round. The sides get new lives at their bases; objectives, doors, props and pickups are put back. Scores and the scripts' `state` are kept.
---@param change_ends? boolean|NewRound If true, the two sides change bases, and each gets what the other had.
function new_round(change_ends) end

---@class SetFaction
---@field who? string A character or a group.
---@field faction? string Their new side, which must have a spawn.

---Moves characters to another side. The living begin a new life at its base.
---@param who? string|SetFaction A character or a group.
---@param faction? string|SetFaction Their new side, which must have a spawn.
function set_faction(who, faction) end

---@class SetArchetype
---@field who? string A character or a group.
---@field archetype? string An entry of `archetypes`.

---Gives characters another kind, from their next life.
---@param who? string|SetArchetype A character or a group.
---@param archetype? string|SetArchetype An entry of `archetypes`.
function set_archetype(who, archetype) end

---@class OfferArchetypes
---@field faction? string The side.
---@field archetypes? string|string[] Up to 16 entries of `archetypes`. With none, there is no more choice.

---Lets a side's players choose their kind.
---@param faction? string|OfferArchetypes The side.
---@param archetypes? string|string[]|OfferArchetypes Up to 16 entries of `archetypes`. With none, there is no more choice.
function offer_archetypes(faction, archetypes) end

---@class ChooseArchetype
---@field player? string The player's name.
---@field archetype? string One that is offered to its side.

---A player's choice among the archetypes on offer, for its next life.
---@param player? string|ChooseArchetype The player's name.
---@param archetype? string|ChooseArchetype One that is offered to its side.
function choose_archetype(player, archetype) end

---@class Ask
---@field player? string The player's name.
---@field request? string "follow", "hold", "go_to", or "dismiss" to hand them back to their commander.
---@field to? Point For "go_to". The bots go to the nearest ground within 10 m.

---A player's request to the bots near it. It needs a mode or an objective.
---@param player? string|Ask The player's name.
---@param request? string|Ask "follow", "hold", "go_to", or "dismiss" to hand them back to their commander.
---@param to? Point|Ask For "go_to". The bots go to the nearest ground within 10 m.
function ask(player, request, to) end

---@class AliveQuery
---@field who? string A character or a group.

---How many are alive. The downed count, and an inactive spawn has none.
---@param who? string|AliveQuery A character or a group.
---@return integer
function alive(who) end

---@class MembersQuery
---@field who? string A character or a group.

---The names of those who are alive.
---@param who? string|MembersQuery A character or a group.
---@return string[]
function members(who) end

---The names of all players and stand-ins, living or not.
---@return string[]
function players() end

---@class IsPlayerQuery
---@field name? string Any name, or "".

---Whether it is a player or a stand-in.
---@param name? string|IsPlayerQuery Any name, or "".
---@return boolean
function is_player(name) end

---@class IsDownedQuery
---@field name? string A character.

---Whether it lies waiting to be revived.
---@param name? string|IsDownedQuery A character.
---@return boolean
function is_downed(name) end

---@class PositionQuery
---@field of? Point A point, or in Lua the name of a character or of something marked on the level.

---Where something is now.
---@param of? Point|PositionQuery A point, or in Lua the name of a character or of something marked on the level.
---@return Vec3
function position(of) end

---@class HealthQuery
---@field name? string A character.

---Its health; 0 if it is dead or downed.
---@param name? string|HealthQuery A character.
---@return integer
function health(name) end

---@class LivesQuery
---@field name? string A character.

---How many lives it has, with the present one; nil if there is no end to them.
---@param name? string|LivesQuery A character.
---@return integer|nil
function lives(name) end

---@class FactionOfQuery
---@field name? string A character.

---Its side.
---@param name? string|FactionOfQuery A character.
---@return string
function faction_of(name) end

---@class GroupOfQuery
---@field name? string A character.

---Its group.
---@param name? string|GroupOfQuery A character.
---@return string
function group_of(name) end

---@class SkillOfQuery
---@field name? string A character.

---The skill that it is running, or "none".
---@param name? string|SkillOfQuery A character.
---@return string
function skill_of(name) end

---@class TargetOfQuery
---@field name? string A character.

---The name of its target.
---@param name? string|TargetOfQuery A character.
---@return string|nil
function target_of(name) end

---@class InZoneQuery
---@field zone? string A zone or a trigger.
---@field who? string Only this character or group, or "" for everyone.

---The names of the living who are in a zone or a trigger.
---@param zone? string|InZoneQuery A zone or a trigger.
---@param who? string|InZoneQuery Only this character or group, or "" for everyone.
---@return string[]
function in_zone(zone, who) end

---@class DistanceBetweenQuery
---@field from? Point One point.
---@field to? Point The other.

---In metres, as the crow flies.
---@param from? Point|DistanceBetweenQuery One point.
---@param to? Point|DistanceBetweenQuery The other.
---@return number
function distance(from, to) end

---@class PathLengthQuery
---@field from? Point It snaps to the navmesh within 2 m.
---@field to? Point Likewise.

---The metres to walk, round blockers and locked doors, and without links; nil if there is no way.
---@param from? Point|PathLengthQuery It snaps to the navmesh within 2 m.
---@param to? Point|PathLengthQuery Likewise.
---@return number|nil
function path_length(from, to) end

---@class LineOfSightQuery
---@field from? Point The feet of one.
---@field to? Point Those of the other.

---Whether one who stands at the first point could see the head of one at the second.
---@param from? Point|LineOfSightQuery The feet of one.
---@param to? Point|LineOfSightQuery Those of the other.
---@return boolean
function line_of_sight(from, to) end

---@class SeesQuery
---@field who? string An AI character or a group.
---@field target? string A character or a group.

---Whether any of these soldiers has any of those identified and in sight.
---@param who? string|SeesQuery An AI character or a group.
---@param target? string|SeesQuery A character or a group.
---@return boolean
function sees(who, target) end

---@class IsStandingQuery
---@field name? string An entry of `blockers` or `props`.

---Whether a blocker or a prop stands.
---@param name? string|IsStandingQuery An entry of `blockers` or `props`.
---@return boolean
function is_standing(name) end

---Seconds since the match started.
---@return number
function time() end

---@class IsStandInQuery
---@field name? string A character.

---Whether it is an AI that plays a player's part, and so can be given tasks.
---@param name? string|IsStandInQuery A character.
---@return boolean
function is_stand_in(name) end

---@class SquadOfQuery
---@field name? string A character.

---The members of its squad, living or not. There are none if it has no squad.
---@param name? string|SquadOfQuery A character.
---@return string[]
function squad_of(name) end

---@class MaxHealthQuery
---@field name? string A character.

---Its health when it spawns.
---@param name? string|MaxHealthQuery A character.
---@return integer|nil
function max_health(name) end

---@class FacingOfQuery
---@field name? string A character.

---In degrees: 0 looks along +Z and 90 along +X.
---@param name? string|FacingOfQuery A character.
---@return number|nil
function facing_of(name) end

---@class WeaponOfQuery
---@field name? string A character.

---The weapon in its hand; nil if it is unarmed.
---@param name? string|WeaponOfQuery A character.
---@return string|nil
function weapon_of(name) end

---@class RoundsQuery
---@field name? string A character.

---The rounds that are loaded in that weapon; nil if it is unarmed.
---@param name? string|RoundsQuery A character.
---@return integer|nil
function rounds(name) end

---@class SpareRoundsQuery
---@field name? string A character.

---The rounds that it carries for that weapon besides; nil if there is no end to them.
---@param name? string|SpareRoundsQuery A character.
---@return integer|nil
function spare_rounds(name) end

---@class DifficultyOfQuery
---@field name? string A character.

---Its entry of `difficulties`; nil for a player.
---@param name? string|DifficultyOfQuery A character.
---@return string|nil
function difficulty_of(name) end

---@class IsStockedQuery
---@field name? string An entry of `pickups`.

---Whether a pickup lies in its place.
---@param name? string|IsStockedQuery An entry of `pickups`.
---@return boolean
function is_stocked(name) end

---@class DoorQuery
---@field name? string An entry of `doors`.

---Whether a door is open or broken.
---@param name? string|DoorQuery An entry of `doors`.
---@return boolean
function is_open(name) end

---@class DoorQuery
---@field name? string An entry of `doors`.

---Whether a door is locked.
---@param name? string|DoorQuery An entry of `doors`.
---@return boolean
function is_locked(name) end

---The factions that play the mode, in order of name.
---@return string[]
function sides() end

---@class FactionQuery
---@field faction? string An entry of `factions`.

---The names of a faction's members, living or not.
---@param faction? string|FactionQuery An entry of `factions`.
---@return string[]
function team(faction) end

---@class FactionQuery
---@field faction? string An entry of `factions`.

---How many of a faction are alive. The downed count.
---@param faction? string|FactionQuery An entry of `factions`.
---@return integer
function survivors(faction) end

---@class FactionQuery
---@field faction? string An entry of `factions`.

---A faction's score.
---@param faction? string|FactionQuery An entry of `factions`.
---@return integer
function score_of(faction) end

---@class FactionQuery
---@field faction? string An entry of `factions`.

---Where a faction begins its lives just now; nil if it has no spawn.
---@param faction? string|FactionQuery An entry of `factions`.
---@return Vec3|nil
function base_of(faction) end

---@class ObjectivesQuery
---@field kind? string Only those of this kind, or "" for all.
---@field owner? string Only those in play that this faction has, or "" for all.

---The names of the objectives, in play or not.
---@param kind? string|ObjectivesQuery Only those of this kind, or "" for all.
---@param owner? string|ObjectivesQuery Only those in play that this faction has, or "" for all.
---@return string[]
function objectives(kind, owner) end

---@class ObjectiveQuery
---@field name? string An objective.

---A table with `kind`, `active`, `owner`, `status`, `progress`, `position`, `to`, `carrier`, and in `present` the names of the owner's members who are at it.
---@param name? string|ObjectiveQuery An objective.
---@return table
function objective(name) end

---@class ParamQuery
---@field name? string A key of `mode.params`.

---One of the mode's `params`, or its `score_limit`, `time_limit` or `half_time`; nil if it has none of that name.
---@param name? string|ParamQuery A key of `mode.params`.
---@return any
function param(name) end

---@class AreEnemiesQuery
---@field name? string A character, or "".
---@field other? string Likewise.

---Whether two characters are on hostile sides. False if either name is "".
---@param name? string|AreEnemiesQuery A character, or "".
---@param other? string|AreEnemiesQuery Likewise.
---@return boolean
function are_enemies(name, other) end
