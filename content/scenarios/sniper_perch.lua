-- A brute flees by itself from an enemy whom it cannot reach. But from its hiding place it cannot see
-- him come down, so the script tells it.

function on.player_joined(who)
  if not is_stand_in(who) then return end
  -- Left to itself, it would go down after them at once.
  take_over(who)
  sequence(who, { { wait = 12 }, { move_to = "foot" } })
end

function on.sequence_ended(who) release(who) end

function timer.scent()
  reveal("creatures", "players")
end

function on.trigger_entered(_, trigger)
  local out_of_reach = #in_zone("ground", "players") == 0
  set_fleeing("creatures", out_of_reach)
  reveal("creatures", "players")
  cancel("scent")
  every(2, "scent")
  if trigger == "ledge" then
    set_caption("goal", "Kill three creatures, who hide while you are up here")
    set_caption("hint", "The ladder is at the west end")
  else
    set_caption("goal", "Here they come. Kill all three")
    set_caption("hint", "2 draws your assault rifle")
  end
end

function on.group_wiped_out(group)
  local won = group == "creatures"
  set_caption("outcome", won and "The creatures are dead" or "The creatures got you")
  end_match(won and "blue" or "red")
end
