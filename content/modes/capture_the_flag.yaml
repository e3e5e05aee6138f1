score_limit: 5
time_limit: 900
aim: Bring their flag to your stand. Touch your own flag to return it, when it has been dropped.
respawn_seconds: 10
