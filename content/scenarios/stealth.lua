-- A guard who identifies an intruder takes two seconds to raise the alarm.

function on.start()
  state.kills = 0
  set_caption("goal", "Go east through the arcade, and reach the exit unseen")
end

function on.player_joined(who)
  if is_stand_in(who) then move_to(who, "exit", { walk = true }) end
end

function on.skill_changed(who, _, to)
  if to == "alert" and not is_player(who) then say(who, "wonder") end
end

function on.identified(who, contact)
  if is_player(contact) then after(2, "alarm", { guard = who }) end
end

function timer.alarm(data)
  if state.alarm or alive(data.guard) == 0 then return end
  state.alarm = true
  say(data.guard, "alarm")
  activate("reserve")
  reveal("reserve", "players")
  set_caption("goal", "The alarm is up. Get to the exit")
end

function on.killed(who)
  if not is_player(who) then state.kills = state.kills + 1 end
end

function on.trigger_entered()
  emit("result", { alarm = state.alarm == true, kills = state.kills })
  set_caption("outcome", state.alarm and "You got out, with the alarm up" or "You got out unseen")
  end_match("blue")
end

function on.group_wiped_out(group)
  if group ~= "players" then return end
  set_caption("outcome", "The guards got you")
  end_match("red")
end
