/* micros.h: time as a value. Libraries take it as an argument; only programs read a clock. */
#pragma once

#include <stdint.h>

typedef int64_t Micros;

#define MILLISECOND ((Micros)1000)
#define SECOND ((Micros)1000000)
#define NEVER INT64_MAX
