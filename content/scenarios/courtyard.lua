-- Three waves. A player can cut a lull short with the signal "ready".

local LULL_SECONDS = 12
local waves = {
  { "scouts" },
  { "creatures", "drones" },
  { "shield", "heavy", "armored", "escort" },
}

local function enemies_left()
  local count = 0
  for _, group in ipairs(waves[state.wave]) do
    count = count + alive(group)
  end
  return count
end

local function show_counter()
  set_caption("wave", ("Wave %d of %d: %d left"):format(state.wave, #waves, enemies_left()))
end

local function begin_lull()
  state.lull = true
  set_caption("wave", ("Wave %d of %d is coming"):format(state.wave + 1, #waves))
  set_caption("hint", "The crate has ammunition. When you are ready, Z calls the wave")
  after(LULL_SECONDS, "next_wave")
end

local function finish(winner, reason)
  set_caption("outcome", reason)
  end_match(winner)
end

function on.start()
  state.wave = 0
  set_caption("goal", "Hold the square with Mara against three waves")
  begin_lull()
end

function on.player_joined(who)
  if is_stand_in(who) then set_zone(who, "square") end
end

function timer.next_wave()
  state.lull = false
  set_caption("hint", "")
  state.wave = state.wave + 1
  for _, group in ipairs(waves[state.wave]) do
    activate(group)
  end
  emit("wave", { number = state.wave })
  say("mara", "wave" .. state.wave)
  show_counter()
  every(10, "press")
end

-- So that no wave ends in a search for one who has got lost.
function timer.press()
  for _, group in ipairs(waves[state.wave]) do
    reveal(group, "players")
  end
end

function on.signal(name)
  if name ~= "ready" or not state.lull then return end
  cancel("next_wave")
  timer.next_wave()
end

function on.used(who) give_ammunition(who, 90) end

function on.downed(who)
  if who == "mara" then say("mara", "down") end
end

function on.killed()
  if state.lull then return end
  show_counter()
  if enemies_left() > 0 then return end
  cancel("press")
  if state.wave == #waves then return finish("blue", "All three waves are beaten") end
  revive("players")
  revive("mara")
  say("mara", "lull")
  begin_lull()
end

function on.group_wiped_out(group)
  if group == "players" then finish("red", ("The square fell in wave %d"):format(state.wave)) end
end
