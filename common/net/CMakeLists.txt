ringout_library(net
  SOURCES
    address.c
    identity.c
    link.c
    lookup.c
    noise.c
    secure.c
    session.c
    simulated.c
    simulated_network.c
    simulated_stream.c
    transport.c
  USES ringout_base dep::enet dep::sodium)
