/* server_page.h: starts the dedicated server's page, and tells the operator its link. */
#pragma once

#include "net/udp/udp.h"
#include "ops/config/data_dir.h"
#include "ops/config/settings_table.h"
#include "ops/page/page_service.h"

/* `limits` is what `udp` was made with. Returns NULL on failure. */
PageService *server_page_open(const ServerSettings *settings, const DataDir *dir, Transport *udp,
                              const UdpServerConfig *limits, const OsWaker *waker, Error *error);

void server_page_announce(const PageService *page, Log *log);
