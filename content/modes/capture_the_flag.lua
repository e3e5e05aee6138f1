-- Capture the flag: each `carry` objective that is delivered scores.

local CREDIT = { taken = 1, returned = 2, delivered = 4 }

function on.objective_changed(who, name, _, change)
  if who == "" then return end
  if CREDIT[change] then credit(who, CREDIT[change]) end
  if change == "delivered" then add_score(faction_of(who), 1, who, "capturing " .. name) end
end

function on.killed(victim, by)
  if are_enemies(victim, by) then credit(by, 1) end
end
