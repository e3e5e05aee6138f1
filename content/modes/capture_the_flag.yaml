score_limit: 3
time_limit: 600
aim: Bring their flag to yours, while yours is at home. Touch your dropped flag to return it.
