score_limit: 200
time_limit: 600
aim: Stand in the marked areas to capture them. Each one that your side holds scores.
params: {score_interval: 2}
