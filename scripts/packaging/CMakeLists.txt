# What `cmake --install` copies, and how CPack makes a .tar.gz and a .deb of each component from it.

include(GNUInstallDirs)

# ringout_install(COMPONENT PROGRAM...) installs programs, with the licences that go with them.
function(ringout_install component)
  install(TARGETS ${ARGN} COMPONENT ${component})
  set(docs "${CMAKE_INSTALL_DATAROOTDIR}/doc/ringout-${component}")
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" RENAME copyright
    DESTINATION "${docs}" COMPONENT ${component})
  install(FILES "${PROJECT_SOURCE_DIR}/NOTICES.md" DESTINATION "${docs}" COMPONENT ${component})
endfunction()

ringout_install(server ringout-server ringout-swarm ringout-sim)
install(FILES ringout-server.6 ringout-swarm.6 ringout-sim.6
  DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT server)
install(FILES server.conf DESTINATION "${CMAKE_INSTALL_DATADIR}/ringout" COMPONENT server)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  install(FILES ringout-server.service DESTINATION lib/systemd/system COMPONENT server)
endif()

if(TARGET ringout)
  ringout_install(client ringout)
  install(FILES ringout.6 DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT client)
  install(FILES ringout.desktop
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications" COMPONENT client)
  install(FILES ringout.svg
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps" COMPONENT client)
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "The Ringout contributors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(archive ringout)
if(NOT RINGOUT_CLIENT)
  set(archive ringout-server)
endif()
string(TOLOWER "${archive}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)

# Left to itself, CPack would take a lone server for the whole project, and leave out its scripts.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION
  "The desktop game: play against bots, host a match for friends, or join one.")
set(CPACK_DEBIAN_SERVER_DESCRIPTION
  "The dedicated server, its systemd unit, and the headless tools.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/debian/")
include(CPack)
