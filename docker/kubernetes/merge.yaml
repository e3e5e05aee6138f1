# Joins the shards of compare.yaml. The comparison is its log, and report.html on the volume.
apiVersion: batch/v1
kind: Job
metadata:
  name: enfilade-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: merge
          image: enfilade:0.1.0
          workingDir: /shards
          command: [sh, -ec]
          args: ["enfilade merge *.json --html report.html"]
          volumeMounts:
            - {name: shards, mountPath: /shards}
      volumes:
        - name: shards
          persistentVolumeClaim: {claimName: enfilade-shards}
