-- Domination: each `hold` objective scores for the side that has it.

local POINTS_FOR_A_CAPTURE = 2

function on.start()
  every(param("score_interval"), "tally")
end

function timer.tally()
  for _, side in ipairs(sides()) do
    local held = objectives("hold", side)
    if #held > 0 then add_score(side, #held, "", "holding " .. table.concat(held, ", ")) end
  end
end

function on.objective_changed(_, name, _, change)
  if change ~= "captured" then return end
  for _, soldier in ipairs(objective(name).present) do
    credit(soldier, POINTS_FOR_A_CAPTURE)
  end
end

function on.killed(victim, by)
  if are_enemies(victim, by) then credit(by, 1) end
end
