/* mapping_status.h: how a request to forward ports stands. port_mapping.h makes the request. */
#pragma once

#include "base/error.h"
#include "net/ip.h"

typedef enum { MAPPING_OFF, MAPPING_ASKING, MAPPING_OPEN, MAPPING_FAILED } MappingState;

typedef struct {
    MappingState state;
    IpAddress public_ip;        /* while it is open */
    bool has_tcp;               /* the TCP port is forwarded too */
    bool is_behind_another_nat; /* so forwarding a port by hand would not help either */
    Error problem;              /* why it failed, or why the TCP port did; otherwise empty */
} MappingStatus;
