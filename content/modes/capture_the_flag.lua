-- Capture the flag: each `carry` objective that is delivered scores.

local CREDIT = { taken = 1, returned = 2, delivered = 4 }

-- Each flag is carried to the other's stand. Without this, a side could score only while its own flag
-- is at home, and two carriers might hide from each other for the rest of the match.
function on.start()
  local flags = objectives("carry")
  if #flags ~= 2 then return end
  for i, name in ipairs(flags) do
    local flag, other = objective(name), objective(flags[3 - i])
    if flag.owner and other.owner and flag.owner ~= other.owner and not flag.to then
      set_objective(name, { to = other.position })
    end
  end
end

function on.objective_changed(who, name, _, change)
  if who == "" then return end
  if CREDIT[change] then credit(who, CREDIT[change]) end
  if change == "delivered" then add_score(faction_of(who), 1, who, "capturing " .. name) end
end

function on.killed(victim, by)
  if are_enemies(victim, by) then credit(by, 1) end
end
