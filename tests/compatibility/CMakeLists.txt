# scripts/check-compatibility runs this folder's tests, because they need git history.
ringout_program(read_replay SOURCES read_replay.c USES ringout_modes ringout_netcode ringout_os dep::jansson)
