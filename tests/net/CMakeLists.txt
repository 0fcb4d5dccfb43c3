add_library(ringout_net_rig STATIC rig.c by_hand.c)
target_link_libraries(ringout_net_rig
  PUBLIC ringout_swarm ringout_testing PRIVATE ringout_flags)

ringout_test(ip USES ringout_net) # which shows that the library links by itself
foreach(suite address identity link transport secure gate golden query)
  ringout_test(${suite} USES ringout_net_rig)
endforeach()
# This suite reaches into ENet, to make a real end misbehave.
ringout_test(udp USES ringout_net_rig dep::enet)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  ringout_program(test_net_discovery SOURCES test_discovery.c USES ringout_udp ringout_testing)
  add_test(NAME net.discovery
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/on-private-lan" $<TARGET_FILE:test_net_discovery>)
  set_tests_properties(net.discovery PROPERTIES LABELS unit TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
