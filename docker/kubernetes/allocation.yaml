# Takes one ready server of fleet.yaml for a session. The reply's status has its address and ports.
# allocate.py sends this, and signs tickets for the server that it gets.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: enfilade
