/* map_report.h: what an importer made of a map's file, for the person who drew it.
 *
 * A note states a fact. A guess is a choice that Ringout's own names did not settle: the map opens,
 * and whoever loads it is told. A doubt is a choice that cannot be made, so the map is refused, but
 * only after the whole file was read, so that one run shows everything that needs mending. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { MAP_REPORT_SIZE = 32 << 10 };

/* One line for a log or a screen. It is empty if the map needed no guess. */
typedef struct {
    char text[400];
} MapGuess;

/* Takes the file and the guess. */
#define MAP_GUESS_FORMAT "%s needed a guess: %s. 'ringout-server check-map' shows the whole map"

/* Start with all zero. */
typedef struct {
    char text[MAP_REPORT_SIZE]; /* whole lines */
    size_t size;
    int lines_omitted; /* for lack of room */
    int guess_count, doubt_count, doubts_in_message;
    char first_guess[240];
    Error message; /* as many of the doubts as fit */
} MapReport;

void map_report_note(MapReport *report, const char *format, ...) PRINTF_LIKE(2, 3);
void map_report_guess(MapReport *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* `doubt` starts with the file's name, and gives its own cure. */
void map_report_doubt(MapReport *report, const Error *doubt);

/* Fails with one message for all the doubts, if there are any. */
bool map_report_check(const MapReport *report, Error *error);

MapGuess map_report_summary(const MapReport *report);
