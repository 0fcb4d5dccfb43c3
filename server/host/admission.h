/* admission.h: the answer to a client's hello. */
#pragma once

#include "host/address_limits.h"
#include "host/seating.h"

typedef enum {
    ADMISSION_OPEN,
    ADMISSION_DRAINING, /* only those who have seats may come back */
    ADMISSION_CLOSED,
} AdmissionState;

/* Start it zeroed, with the four that it borrows. */
typedef struct {
    const HostConfig *config;
    const HostHooks *hooks;
    Seating *seating;
    Broadcast *broadcast;
    AdmissionState state;
    AddressTable addresses;
} Admission;

/* Settles the connection's protocol version. Then it seats the client, or gives it its seats back,
 * and returns true; or it tells the client why not and closes the connection. */
bool admission_greet(Admission *admission, Connection *connection, const Hello *hello, Micros now);
