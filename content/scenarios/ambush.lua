-- Each creature runs the wall on its own, and breaks off on its own.

function on.start()
  set_caption("goal", "Walk east, down the lane")
end

function on.player_joined(who)
  if is_stand_in(who) then move_to(who, "mouth", { walk = true, watchful = true }) end
end

function on.trigger_entered()
  activate("creatures")
  sequence("creatures", {
    { follow_path = "wall" },
    { move_to = "mouth" },
  }, { name = "wall_run", break_on = { "damaged", "identified" } })
  set_caption("goal", "Something is on the roof. Kill it before it kills you")
end

-- However its run ended, a creature has the scent.
function on.sequence_ended(who, _, how)
  if how ~= "died" then reveal(who, "players") end
end

function on.group_wiped_out(group)
  local won = group == "creatures"
  set_caption("outcome", won and "The creatures are dead" or "The creatures got you")
  end_match(won and "blue" or "red")
end
