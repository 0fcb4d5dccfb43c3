ringout_library(base
  SOURCES
    error.c
  USES dep::utf8proc Threads::Threads)
