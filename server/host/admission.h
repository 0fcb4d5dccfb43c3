/* admission.h: the answer to a client's hello. */
#pragma once

#include "host/commons.h"
#include "host/seating.h"

typedef enum {
    ADMISSION_OPEN,
    ADMISSION_DRAINING, /* only those who have seats may come back */
    ADMISSION_CLOSED,
} AdmissionState;

/* Start it zeroed, with the five that it borrows. */
typedef struct {
    const HostConfig *config;
    const HostHooks *hooks;
    Seating *seating;
    Broadcast *broadcast;
    HostCommons *commons;
    AdmissionState state;
} Admission;

/* For a proof that comes before the hello. Returns false for a wrong one, or a second, and then
 * closes the connection. So each connection costs one signature check at most. */
bool admission_take_proof(Connection *connection, const uint8_t proof[PROOF_SIZE]);

/* Settles the connection's protocol version. Then it seats the client, or gives it its seats back,
 * and returns true; or it tells the client why not and closes the connection. */
bool admission_greet(Admission *admission, Connection *connection, const Hello *hello, Micros now);

/* For a hello that is bound for another room. The first settles the protocol version, and makes the
 * checks that are the same for the whole server: versions, bans, kicks, the lock, shutdown and the
 * password. If one fails, it does what the second does, which tells the client why and closes the
 * connection. */
bool admission_screen(Admission *admission, Connection *connection, const Hello *hello, Micros now);
void admission_refuse(Admission *admission, Connection *connection, const Hello *hello,
                      Goodbye reason, const char *sentence, Micros now);
