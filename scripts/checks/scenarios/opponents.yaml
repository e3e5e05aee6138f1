# Whom the rifleman meets in the league. All have its body, senses, weapon and accuracy.
include: old_loner.yaml
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
archetypes:
  camper: {extends: loner, combat_behavior: defender}
  # `enfilade tune` changes this one, and the two entries below, which begin as the loner's.
  responder: {extends: loner, combat_behavior: response, targeting: response}
combat_behaviors:
  response: {extends: mid_range}
targeting_params:
  response: {extends: standard}
