ringout_library(event_thread
  SOURCES
    support/event_thread.c
    support/listener.c
    support/listener_guard.c
  USES ringout_net ringout_os dep::event)

# The desktop client links this one too, for the games that it hosts.
ringout_library(page_service SOURCES page/page_address.c USES ringout_event_thread ringout_udp)
if(RINGOUT_HAS_OPENSSL)
  target_sources(ringout_page_service PRIVATE
    page/dial.c
    page/http_request.c
    page/page_listener.c
    page/page_service.c
    page/site.c
    page/socket_handover.c)
  target_link_libraries(ringout_page_service PUBLIC ringout_web_server)
  ringout_embed_page(ringout_page_service)
else()
  target_sources(ringout_page_service PRIVATE page/page_service_absent.c)
endif()

ringout_library(ops
  SOURCES
    command_admin.c
    command_files.c
    command_serve.c
    command_status.c
    server.c
    server_loop.c
    server_mapping.c
    server_page.c
    admin/admin.c
    admin/admin_bans.c
    admin/admin_job.c
    admin/admin_match.c
    admin/admin_players.c
    admin/admin_request.c
    admin/admin_roles.c
    admin/admin_rooms.c
    admin/admin_settings.c
    admin/admin_socket.c
    admin/admin_text.c
    admin/console.c
    admin/console_line.c
    agones/agones.c
    agones/agones_list.c
    agones/agones_plan.c
    config/bans.c
    config/data_dir.c
    config/known_players.c
    config/line_file.c
    config/local_server.c
    config/map_entry.c
    config/roles.c
    config/settings.c
    config/settings_maps.c
    config/settings_paths.c
    config/settings_table.c
    config/settings_web.c
    config/written_path.c
    observe/http.c
    observe/metrics.c
    observe/observer.c
    observe/status_json.c
    support/histogram.c
    support/json_text.c
    support/log.c
    support/tick_calls.c
    support/utc.c
    ticker/game_log.c
    ticker/ticker.c
  USES
    ringout_deflate ringout_rooms ringout_import ringout_mapping ringout_options ringout_recorder ringout_secure ringout_udp
    ringout_event_thread ringout_page_service dep::event dep::jansson)
