# What the scenarios of worth.py share. In each, red has the tactic that it is named for.
find_links: true
factions:
  red: {hostile_to: [blue]}
  blue: {}
