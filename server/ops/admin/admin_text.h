/* admin_text.h: a reply as people read it. */
#pragma once

#include <event2/buffer.h>
#include <jansson.h>

/* Adds the tables and the message of a reply that is ok, but not its warnings. */
void admin_text_add(struct evbuffer *out, const json_t *reply);
