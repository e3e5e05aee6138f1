-- Team deathmatch: each kill of an enemy scores.

function on.killed(victim, by)
  if are_enemies(victim, by) then add_score(faction_of(by), 1, by, "a kill") end
end
