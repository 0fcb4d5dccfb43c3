# Finds a seat: in a match that has one free, or else on a fresh server.
#   kubectl create -f allocation.yaml -o jsonpath='{.status.address}:{.status.ports[0].port}'
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: ringout
      gameServerState: Allocated
      lists:
        players:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: ringout
      gameServerState: Ready
