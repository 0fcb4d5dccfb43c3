ringout_test(files USES ringout_import)
ringout_test(conventions USES ringout_import)
ringout_test(tiled USES ringout_import)
ringout_e2e_test(check_map)
