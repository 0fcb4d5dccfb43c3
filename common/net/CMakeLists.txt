ringout_library(net
  SOURCES
    address.c
    identity.c
    lookup.c
    transport.c
  USES ringout_os dep::enet dep::sodium)

ringout_library(udp
  SOURCES
    udp/datagram.c
    udp/gate.c
    udp/inbox.c
    udp/notice.c
    udp/outbox.c
    udp/peer_slots.c
    udp/query.c
    udp/socket.c
    udp/udp.c
    udp/udp_host.c
    udp/udp_intercept.c
    udp/udp_poll.c
  USES ringout_net dep::enet)

ringout_library(secure
  SOURCES
    secure/noise.c
    secure/secure.c
    secure/session.c
  USES ringout_net dep::sodium)

ringout_library(simulated
  SOURCES
    simulated/link.c
    simulated/reliable_channel.c
    simulated/simulated.c
    simulated/simulated_network.c
  USES ringout_net)
