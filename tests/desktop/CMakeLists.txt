ringout_test(input USES ringout_input)
ringout_test(text_field USES ringout_ui)
ringout_test(settings SOURCES scratch.c USES ringout_bots ringout_store)
ringout_test(pins SOURCES scratch.c USES ringout_store)
ringout_test(match SOURCES player.c scratch.c USES ringout_desktop)
ringout_test(menus SOURCES player.c scratch.c USES ringout_desktop)

ringout_e2e_test(client_flags)
ringout_e2e_test(client_window)
