ringout_library(audio
  SOURCES announcer.c audio.c crowd.c music.c songs.c sounds.c synth.c
  USES ringout_netcode ringout_speaker dep::math)
