-- Demolition: rounds of one life. The attackers plant a bomb at any `use` objective and guard it, and
-- the defenders stop them or defuse it. Using a site makes it one's own, so a planted site is the
-- attackers', and to use it again is to defuse it.

local POINTS_FOR_THE_BOMB = 3

local function other(side)
  return side == sides()[1] and sides()[2] or sides()[1]
end

-- The owner of the first site, or else the side whose base is nearer to it.
local function first_defenders()
  local site = objectives("use")[1]
  local owner, side = objective(site).owner, sides()[1]
  if owner then return owner end
  return distance(site, base_of(side)) < distance(site, base_of(other(side))) and side or other(side)
end

local function begin_round()
  state.phase, state.bomb = "round", nil
  for _, site in ipairs(objectives("use")) do
    set_objective(site, {
      owner = state.defenders, seconds = param("plant_time"), active = true, public_progress = false,
    })
  end
  set_clock(param("round_time"), "round")
  set_aim(other(state.defenders), "Attack: hold Use at a marked site to plant the bomb. One life.")
  set_aim(state.defenders, "Defend: keep the enemy from planting at the marked sites. One life.")
end

local function end_round(winner, reason)
  state.phase = "break"
  state.rounds = state.rounds + 1
  for _, site in ipairs(objectives("use")) do set_objective(site, { active = false }) end
  set_clock(param("break_time"), "break")
  set_aim("", winner .. " won the round: " .. reason .. ".")
  add_score(winner, 1, "", reason)
end

-- A half is one round short of a win, so each side attacks as often as the other. If they are
-- then level, a coin says who attacks in the last round.
local function next_round()
  local half = math.max(param("score_limit") - 1, 1)
  local is_their_turn = state.rounds == half or (state.rounds == 2 * half and math.random(2) == 1)
  local changes_sides = is_their_turn and param("half_time")
  if changes_sides then state.defenders = other(state.defenders) end
  new_round(changes_sides)
  begin_round()
end

function on.start()
  state.defenders, state.rounds = first_defenders(), 0
  set_respawning(false)
  every(0.25, "count_survivors")
  begin_round()
end

function on.objective_changed(who, name, owner, change)
  if change ~= "used" or state.phase == "break" or (state.bomb or name) ~= name then return end
  credit(who, POINTS_FOR_THE_BOMB)
  if owner == state.defenders then return end_round(owner, "the bomb was defused") end

  state.phase, state.bomb = "bomb", name
  for _, site in ipairs(objectives("use")) do
    set_objective(site, { active = site == name, seconds = param("defuse_time") })
  end
  set_clock(param("fuse_time"), "bomb")
  set_aim(owner, "The bomb is planted. Guard it until it goes off.")
  set_aim(state.defenders, "The bomb is planted. Hold Use at it to defuse it.")
  emit("bomb_planted", { site = name, by = who })
end

function on.clock_ran_out(phase)
  if phase ~= state.phase then return end
  if phase == "round" then return end_round(state.defenders, "time ran out") end
  if phase == "break" then return next_round() end
  burst(state.bomb, "frag")
  end_round(other(state.defenders), "the bomb went off")
end

local function is_wiped_out(side)
  return survivors(side) == 0 and #team(side) > 0
end

-- Only the bomb wins a round for the attackers, so they have to plant even if no defender is left.
function timer.count_survivors()
  local attackers = other(state.defenders)
  if state.phase == "bomb" and is_wiped_out(state.defenders) then
    end_round(attackers, "nobody is left to defuse the bomb")
  elseif state.phase == "round" and is_wiped_out(attackers) then
    end_round(state.defenders, "the attackers are all dead")
  end
end

function on.killed(victim, by)
  if are_enemies(victim, by) then credit(by, 1) end
end
