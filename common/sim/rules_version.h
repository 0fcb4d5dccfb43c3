/* rules_version.h: the version of the rules of motion. */
#pragma once

/* It goes up whenever the same state and inputs could give another result, as with a new field of
 * Body or a new tuning key. A client predicts only against a server of the same version. */
enum { RULES_VERSION = 2 };
