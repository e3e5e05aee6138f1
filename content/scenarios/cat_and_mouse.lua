-- The creature plays until it is hurt or grows bored. Then it attacks.

local PLAY_SECONDS = 20

function on.start()
  take_over("creature")
  set_caption("goal", "Go in by the doorway ahead, and search the barracks")
end

-- A stand-in walks in and holds its fire for a while, so as not to provoke the creature at once.
function on.player_joined(who)
  if not is_stand_in(who) then return end
  take_over(who)
  move_to(who, "middle", { walk = true })
  after(10, "open_fire", { who = who })
end

function timer.open_fire(data) release(data.who) end

function on.trigger_entered()
  sequence("creature", { { break_prop = "door" } }, { name = "entrance", break_on = "damaged" })
  set_caption("goal", "You are not alone. Kill it")
end

local function attack()
  cancel("bored")
  release("creature")
  reveal("creature", "players")
  set_caption("goal", "It has stopped playing. Kill it")
end

local function run_between_corners()
  local steps = {}
  for _, corner in ipairs({ "north_corner", "back_corner", "south_corner", "back_corner" }) do
    table.insert(steps, { move_to = corner })
    table.insert(steps, { play = "lurk" })
  end
  sequence("creature", steps, { name = "corners", loop = true, break_on = "damaged" })
  after(PLAY_SECONDS, "bored")
end

function timer.bored() attack() end

function on.sequence_ended(_, name, how)
  if name == "entrance" and how == "finished" then
    run_between_corners()
  elseif how == "damaged" or how == "failed" then
    attack()
  end
end

function on.group_wiped_out(group)
  local won = group == "creature"
  set_caption("outcome", won and "The creature is dead" or "The creature got you")
  end_match(won and "blue" or "red")
end
