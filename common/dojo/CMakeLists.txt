ringout_library(dojo SOURCES dojo.c lessons.c USES ringout_sim)
