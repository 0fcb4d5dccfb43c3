add_library(ringout_net_rig STATIC rig.c by_hand.c)
target_link_libraries(ringout_net_rig PUBLIC ringout_net ringout_testing PRIVATE ringout_flags)

foreach(suite address identity link transport secure gate udp query)
  ringout_test(${suite} USES ringout_net_rig)
endforeach()
