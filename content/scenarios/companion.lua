-- Mara leads from place to place. Each leg is one sequence, and each stop has a zone.

local legs = {
  {
    goal = "Follow Mara, and clear the warehouse",
    zone = "warehouse",
    steps = {
      { wait_until = "player_is_near" },
      { say = "follow_me" },
      { move_to = "doorway", watchful = true },
      { say = "clear_it" },
      { wait_until = "warehouse_is_clear" },
    },
  },
  {
    goal = "Get to the square, and use the winch",
    zone = "square",
    steps = {
      { say = "run" },
      { signal = "alarm" },
      { move_to = "wall" },
      { say = "winch" },
      { wait_until = "gate_is_open" },
    },
  },
  {
    goal = "Follow Mara to the way out",
    zone = "way_out",
    steps = {
      { say = "go" },
      { move_to = "gate" },
      { signal = "at_gate" },
      { wait_until = "player_is_beside" },
    },
  },
}

local function finish(winner, reason)
  set_caption("outcome", reason)
  end_match(winner)
end

local function has_player_within(who, meters)
  for _, player in ipairs(members("players")) do
    if not is_downed(player) and distance(who, player) < meters then return true end
  end
  return false
end

local function begin_leg(number)
  state.leg = number
  set_zone("mara", "")
  sequence("mara", legs[number].steps, { name = "leg" })
  set_caption("goal", legs[number].goal)
end

function on.start()
  define_zone("beside_mara", "mara", 8, { follow = "mara" })
  begin_leg(1)
end

function on.player_joined(who)
  if is_stand_in(who) then set_zone(who, "beside_mara") end
end

function condition.player_is_near(who) return has_player_within(who, 12) end

function condition.player_is_beside(who) return has_player_within(who, 6) end

function condition.warehouse_is_clear() return alive("looters") == 0 end

function condition.gate_is_open() return state.gate_is_open end

function on.arrived(who)
  if who ~= "mara" then return end
  set_zone("mara", legs[state.leg].zone)
  if state.leg == 1 then reveal("mara", "looters") end
  if state.leg == 2 then every(15, "stand_ins") end
end

-- A stand-in cannot press a key, so it goes to the winch and says that it has. It may die on the way
-- there or to the gate, so it is sent again and again.
function timer.stand_ins()
  local to_winch = { { move_to = "winch" }, { wait = 2 }, { signal = "winch" } }
  for _, player in ipairs(members("players")) do
    if is_stand_in(player) then
      set_zone(player, "")
      sequence(player, state.gate_is_open and { { move_to = "gate" } } or to_winch)
    end
  end
end

function on.used() signal("winch") end

function on.signal(name)
  if name == "alarm" then activate("patrol") end
  if name == "at_gate" and not condition.player_is_beside("mara") then say("mara", "waiting") end
  if name == "winch" then
    state.gate_is_open = true
    timer.stand_ins()
  end
end

function on.downed(who)
  if who ~= "mara" then return end
  say("mara", "down")
  set_caption("help", "Mara has a minute to live. Hold E beside her")
end

function on.revived(who)
  if who ~= "mara" then return end
  say("mara", "thanks")
  set_caption("help", "")
end

function on.sequence_ended(who, _, how)
  if who ~= "mara" then return end
  if how == "died" then return finish("red", "Mara died") end
  if how ~= "finished" then return finish("red", "Mara could not go on") end
  if state.leg == #legs then return finish("blue", "You got out with Mara") end
  begin_leg(state.leg + 1)
end

function on.group_wiped_out(group)
  if group == "players" then finish("red", "You have no lives left") end
end
