ringout_test(options USES ringout_options)
foreach(suite agones bans observing roles settings)
  ringout_test(${suite} USES ringout_ops)
endforeach()

ringout_program(server_tables SOURCES reference.c USES ringout_ops)

foreach(suite server server_admin server_agones server_config server_http
    server_console server_mishaps server_moderation server_reference play_script)
  ringout_e2e_test(${suite})
endforeach()
