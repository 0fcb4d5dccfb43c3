ringout_library(host
  SOURCES
    admission.c
    broadcast.c
    address_limits.c
    commands.c
    connection.c
    history.c
    host.c
    input_buffer.c
    interest.c
    names.c
    seating.c
    receive.c
    rotation.c
    snapshot_send.c
    tick.c
  USES ringout_bots ringout_modes ringout_wire ringout_net)
