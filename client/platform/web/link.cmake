ringout_library(link SOURCES web/link.c USES ringout_secure ringout_web_client)
