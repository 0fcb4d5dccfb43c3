ringout_library(core
  SOURCES
    blend.c client.c cues.c delay_filter.c detour.c download.c input_log.c interpolation.c mirror.c picture.c
    play.c playback.c prediction.c visit.c smoothing.c snapshots.c timeline.c
  USES ringout_wire ringout_net dep::math)
