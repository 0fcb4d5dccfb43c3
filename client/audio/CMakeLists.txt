ringout_library(audio
  SOURCES announcer.c audio.c crowd.c limiter.c sounds.c synth.c
  USES ringout_netcode dep::sdl_mixer dep::sdl dep::math)
