-- The script of the encounter. Functions in `on` are called when something happens, and those in
-- `timer` when their time comes. Whatever must be remembered goes in `state`.
-- editor/enfilade.lua lists every function, and gives a Lua language server their types.

function on.start()
  state.groups_left = 2
  set_caption("goal", "Take the square")
end

function on.player_joined(who)
  if is_stand_in(who) then advance_to(who, { 0, 0, 7 }) end
end

function on.trigger_entered(who, trigger)
  print(who .. " has entered the " .. trigger)
  say("guards", "They are in the square! Call the reserve!")
  after(3, "reinforce")
end

function timer.reinforce()
  activate("reserve")
  set_caption("goal", "Hold the square")
end

function on.group_wiped_out(group)
  if group == "players" then return end_match("red") end
  state.groups_left = state.groups_left - 1
  if state.groups_left == 0 then end_match("blue") end
end
