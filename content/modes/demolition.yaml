score_limit: 4
time_limit: 1200
half_time: true
aim: One side plants a bomb at a marked site, and the other stops it. One life a round.
params: {round_time: 100, fuse_time: 35, plant_time: 3, defuse_time: 5, break_time: 5}
