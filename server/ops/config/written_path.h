/* written_path.h: a path as an operator writes it, in a flag, a variable or the config file. */
#pragma once

#include "base/options/option_table.h"
#include "base/os/os.h"

/* Expands a leading ~. A relative path is taken from the folder of `in_file`, unless that is NULL.
 */
bool written_path_resolve(char path[PATH_SIZE], const char *in_file, Error *error);

/* Tells a file's name that has a comma from a list. Quotes alone cannot, because config files of
 * version 1 also put whole lists in quotes. */
bool written_path_exists(const Options *options, const char *text, OptionSource source);
