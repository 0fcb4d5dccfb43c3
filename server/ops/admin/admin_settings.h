/* admin_settings.h: the commands that read the settings again, and show them. */
#pragma once

#include "ops/admin/admin_job.h"

AdminStep admin_reload_settings, admin_list_settings;
