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
    goal = "Get to the square, and use the winch (E)",
    zone = "square",
    steps = {
      { say = "run" },
      { signal = "alarm" },
      { move_to = "wall" },
      { say = "winch" },
      { wait_until = "gate_is_open" },
    },
  },
  { goal = "Leave with Mara", steps = { { say = "go" }, { move_to = "gate" } } },
}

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

function condition.player_is_near(who)
  for _, player in ipairs(members("players")) do
    if distance(who, player) < 12 then return true end
  end
  return false
end

function condition.warehouse_is_clear() return alive("looters") == 0 end

function condition.gate_is_open() return state.gate_is_open end

function on.arrived(who)
  if who ~= "mara" or not legs[state.leg].zone then return end
  set_zone("mara", legs[state.leg].zone)
  if state.leg == 1 then reveal("mara", "looters") else every(15, "stand_ins") end
end

-- A stand-in cannot press a key, so it goes to the winch and says that it has. It may die on the way.
function timer.stand_ins()
  if state.gate_is_open then return cancel("stand_ins") end
  for _, player in ipairs(members("players")) do
    if is_stand_in(player) then
      set_zone(player, "")
      sequence(player, { { move_to = "winch" }, { wait = 2 }, { signal = "winch" } })
    end
  end
end

function on.used() signal("winch") end

function on.signal(name)
  if name == "alarm" then activate("patrol") end
  if name == "winch" then state.gate_is_open = true end
end

function on.revived(who)
  if who == "mara" then say("mara", "thanks") end
end

function on.sequence_ended(who, _, how)
  if who ~= "mara" then return end
  if how ~= "finished" then return end_match("red") end
  if state.leg == #legs then return end_match("blue") end
  begin_leg(state.leg + 1)
end

function on.group_wiped_out(group)
  if group == "players" then end_match("red") end
end
