# Servers under Agones, of which two are always kept ready. They need the Secret enfilade-tokens,
# with ENFILADE_TICKET_KEY in it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: enfilade
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - {name: grpc, portPolicy: Dynamic, containerPort: 50051, protocol: TCP}
        - {name: http, portPolicy: Dynamic, containerPort: 8081, protocol: TCP}
      health:
        initialDelaySeconds: 60 # Long enough for the level's bake.
        periodSeconds: 5
        failureThreshold: 3
      lists:
        players:
          capacity: 128
      template:
        spec:
          terminationGracePeriodSeconds: 600
          containers:
            - name: server
              image: enfilade:0.1.0
              # The match waits for its first player, and bots have the seats that players do not.
              args: [serve, demo, --threads=2, --set=mode.team_size=12, --set=start_when_players=1]
              env:
                # The GameServer's name. With one id for the whole fleet, a ticket would fit them all.
                - {name: ENFILADE_MATCH_ID, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                # Agones' sidecar has the image's usual port, 8080, and also 9357 and 9358.
                - {name: ENFILADE_HTTP, value: "0.0.0.0:8081"}
                # The same as terminationGracePeriodSeconds.
                - {name: ENFILADE_AGONES_GRACE, value: "600"}
              envFrom:
                - secretRef: {name: enfilade-tokens}
              resources:
                requests: {cpu: "2", memory: 512Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: enfilade
spec:
  fleetName: enfilade
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 30
