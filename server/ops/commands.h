/* commands.h: what ringout-server can be called as. Each returns the code to exit with, and skips
 * argv[0]. */
#pragma once

#include "ops/config/settings.h"

int command_serve(const Invocation *call);
int command_status(const Invocation *call);
int command_admin(const Invocation *call);
int command_check_map(const Invocation *call);
int command_keygen(const Invocation *call);

extern const OptionTable STATUS_TABLE, ADMIN_TABLE, CHECK_MAP_TABLE, KEYGEN_TABLE;

/* Prints the cause, and returns EXIT_FAILURE. */
int command_fail(const char *cause);
