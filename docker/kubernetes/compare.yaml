# Plays 1,000 seeds in eight shards. When it is complete, merge.yaml joins them.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: enfilade-shards
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: enfilade-compare
spec:
  completionMode: Indexed
  completions: 8 # The N of --shard, below.
  parallelism: 8
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: compare
          image: enfilade:0.1.0
          workingDir: /shards
          command: [sh, -ec]
          args:
            - |
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`
              enfilade compare duel --set spawns.blue.archetype=charger --seeds 1000 \
                --shard "$shard/8" --threads 2 --json > "$shard.part"
              mv "$shard.part" "$shard.json"
          resources:
            requests: {cpu: "2", memory: 512Mi}
          volumeMounts:
            - {name: shards, mountPath: /shards}
      volumes:
        - name: shards
          persistentVolumeClaim: {claimName: enfilade-shards}
