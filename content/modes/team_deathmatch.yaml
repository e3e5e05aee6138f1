score_limit: 30
time_limit: 600
aim: Kill the enemy. Each kill scores for your side.
