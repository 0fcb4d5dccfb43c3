ringout_library(host
  SOURCES
    admission.c arena.c broadcast.c callers.c commands.c connection.c feed.c history.c host.c
    input_buffer.c names.c nearby.c party.c receive.c rotation.c
  USES ringout_game ringout_wire ringout_net)
