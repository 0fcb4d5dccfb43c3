# The page's drawing, text and sound, apart from the rest of the game. Both builds read this list.

if(RINGOUT_WEB)
  ringout_program(exhibit
    SOURCES exhibit.c easel_web.c text_trials.c ../game/rig.c ../view/exhibition.c
    USES ringout_audio ringout_bots ringout_hud ringout_maps ringout_modes ringout_world_view)
  target_include_directories(exhibit PRIVATE ..)
  return()
endif()

ringout_test(atlas SOURCES "${PROJECT_SOURCE_DIR}/client/platform/web/atlas.c" USES ringout_sim)
target_include_directories(test_page_atlas PRIVATE "${PROJECT_SOURCE_DIR}/client")

# scripts/check-page runs these.
if(RINGOUT_HAS_PAGE AND RINGOUT_CLIENT)
  ringout_program(page_reference SOURCES reference.c exhibit.c text_trials.c
    USES ringout_audio ringout_exhibition ringout_hud)
  add_custom_target(page_exhibit
    COMMAND "${CMAKE_COMMAND}" --build "${RINGOUT_WEB_BUILD_DIR}" --target exhibit VERBATIM)
  add_dependencies(page_exhibit page)
endif()
