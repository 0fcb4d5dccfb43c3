foreach(suite body_fields deltas download_messages party_messages outfit_messages room_messages messages snapshots stream versions)
  ringout_test(${suite} USES ringout_wire dep::sodium)
endforeach()
