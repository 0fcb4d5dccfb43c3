ringout_library(net
  SOURCES
    address.c
    ip.c
    merged.c
    player_key.c
    secret.c
    transport.c
  USES ringout_base dep::sodium)
if(WIN32)
  target_link_libraries(ringout_net PUBLIC ws2_32) # for inet_pton and inet_ntop
endif()

ringout_library(udp
  SOURCES
    udp/datagram.c
    udp/enet_bridge.c
    udp/gate.c
    udp/inbox.c
    udp/intake.c
    udp/known_enet.c
    udp/lookup.c
    udp/notice.c
    udp/outbox.c
    udp/path_mtu.c
    udp/peer_slots.c
    udp/query.c
    udp/race.c
    udp/shared_port.c
    udp/socket.c
    udp/udp.c
    udp/udp_host.c
    udp/udp_incoming.c
    udp/udp_outgoing.c
    udp/udp_poll.c
  USES ringout_net ringout_os)
target_link_libraries(ringout_udp PRIVATE dep::enet)

ringout_library(mapping SOURCES mapping/port_mapping.c USES ringout_net ringout_os)
if(TARGET dep::miniupnpc)
  target_sources(ringout_mapping PRIVATE mapping/router_upnp.c)
  target_link_libraries(ringout_mapping PRIVATE dep::miniupnpc)
else()
  target_sources(ringout_mapping PRIVATE mapping/router_none.c)
endif()

ringout_library(secure
  SOURCES
    secure/identity.c
    secure/noise.c
    secure/player_secret.c
    secure/secure.c
    secure/session.c
  USES ringout_net ringout_os dep::sodium)

ringout_library(simulated
  SOURCES
    simulated/bottleneck.c simulated/link.c
    simulated/reliable_channel.c
    simulated/simulated.c
    simulated/simulated_network.c
  USES ringout_net)

ringout_library(web_client
  SOURCES
    web/reliable_layer.c
    web/web_client.c
  USES ringout_net)

if(RINGOUT_HAS_OPENSSL)
  ringout_library(web_server
    SOURCES
      web/address_hash.c
      web/certificate.c
      web/data_channel_server.c
      web/dtls.c
      web/dtls_record.c
      web/ration.c
      web/sctp.c
      web/stun.c
      web/web_server.c
    USES ringout_udp ringout_web_client dep::ssl dep::crypto dep::zlib)
  target_compile_definitions(ringout_web_server PUBLIC RINGOUT_HAS_WSLAY=$<BOOL:${RINGOUT_HAS_WSLAY}>)
  if(RINGOUT_HAS_WSLAY)
    target_sources(ringout_web_server PRIVATE web/websocket_server.c)
    target_link_libraries(ringout_web_server PUBLIC dep::wslay)
  endif()
endif()
