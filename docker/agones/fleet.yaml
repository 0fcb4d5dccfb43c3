# A pool of servers that share one identity key. See docs/agones.md; this has not run on a cluster.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: ringout
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7420
          protocol: UDP
      # The server pings every 2 s while its main loop answers.
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      # The server keeps the names here. Give it the capacity of its --max-players.
      lists:
        players:
          capacity: 16
      template:
        spec:
          enableServiceLinks: false
          # Longer than RINGOUT_DRAIN, so that the players are told before the pod is killed.
          terminationGracePeriodSeconds: 310
          securityContext:
            # Lets the server's user read the Secret.
            fsGroup: 65532
          containers:
            - name: ringout
              # Replace this with the place to which you pushed the image.
              image: registry.example/ringout-server:1.1.0
              env:
                - name: RINGOUT_IDENTITY_FILE
                  value: /identity/identity.key
                - name: RINGOUT_BOTS
                  value: "4"
                - name: RINGOUT_DRAIN
                  value: 5m
                - name: RINGOUT_LOG_FORMAT
                  value: json
                - name: RINGOUT_HTTP
                  value: 0.0.0.0:9420
              ports:
                - name: metrics
                  containerPort: 9420
              resources:
                requests:
                  cpu: 50m
                  memory: 32Mi
                # No CPU limit: throttling would make ticks late.
                limits:
                  memory: 128Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: identity
                  mountPath: /identity
                  readOnly: true
                - name: data
                  mountPath: /data
          volumes:
            - name: identity
              secret:
                secretName: ringout-identity
                defaultMode: 0440
            - name: data
              emptyDir: {}
