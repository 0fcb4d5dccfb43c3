#include "audio/sounds.h"

/* All the tunes are in C major, so that any two of them can sound at once. */
enum { E4 = 330, G4 = 392, C5 = 523, D5 = 587, E5 = 659, G5 = 784, A5 = 880 };
enum { C6 = 1047, D6 = 1175, E6 = 1319 };

/* A peak, then notes of: timbre, start, length, level, pitch, last pitch, attack, wobble. */
static const Patch PATCHES[SOUND_COUNT] = {
    /* A hop upward. */
    [SOUND_JUMP] = {0.2F, {{TIMBRE_REED, 0, 0.13F, 1, 290, 620, 0, 0}}},
    /* A higher hop, with a puff. */
    [SOUND_AIR_JUMP] = {0.2F,
                        {{TIMBRE_REED, 0, 0.14F, 1, 440, 980, 0, 0},
                         {TIMBRE_BREATH, 0, 0.09F, 0.4F, 1800, 3000, 0, 0}}},
    /* Boing. */
    [SOUND_SPRING] = {0.32F,
                      {{TIMBRE_REED, 0, 0.42F, 1, 170, 640, 0, 0.16F},
                       {TIMBRE_PURE, 0, 0.08F, 0.8F, 150, 90, 0, 0}}},
    /* A soft pat. */
    [SOUND_LAND] = {0.22F,
                    {{TIMBRE_MALLET, 0, 0.08F, 1, 190, 95, 0, 0},
                     {TIMBRE_BREATH, 0, 0.05F, 0.5F, 800, 400, 0, 0}}},
    /* A breath drawn in, which warns whoever is near. */
    [SOUND_WINDUP] = {0.2F,
                      {{TIMBRE_BRASS, 0, 0.16F, 1, 200, 520, 0.12F, 0},
                       {TIMBRE_BREATH, 0, 0.16F, 0.5F, 600, 1800, 0.12F, 0}}},
    /* Whoosh. */
    [SOUND_DASH] = {0.36F,
                    {{TIMBRE_BREATH, 0, 0.24F, 1, 2800, 600, 0.02F, 0},
                     {TIMBRE_PURE, 0, 0.14F, 0.5F, 560, 200, 0, 0}}},
    /* A quick slip away. */
    [SOUND_BACKSTEP] = {0.2F,
                        {{TIMBRE_BREATH, 0, 0.13F, 1, 900, 2600, 0.03F, 0},
                         {TIMBRE_PURE, 0, 0.1F, 0.5F, 700, 420, 0, 0}}},
    /* Two rubber balls meet. */
    [SOUND_BUMP] = {0.26F, {{TIMBRE_MALLET, 0, 0.1F, 1, 280, 180, 0, 0}}},
    /* A thump, a slap and a cartoon bonk. */
    [SOUND_HIT] = {0.6F,
                   {{TIMBRE_PURE, 0, 0.2F, 1, 200, 60, 0, 0},
                    {TIMBRE_BREATH, 0, 0.07F, 0.8F, 2200, 900, 0, 0},
                    {TIMBRE_MALLET, 0, 0.18F, 0.7F, 620, 390, 0, 0}}},
    /* Three bubbles. */
    [SOUND_SPAWN] = {0.18F,
                     {{TIMBRE_PURE, 0, 0.07F, 0.7F, 400, E5, 0, 0},
                      {TIMBRE_PURE, 0.05F, 0.07F, 0.85F, C5, G5, 0, 0},
                      {TIMBRE_PURE, 0.1F, 0.12F, 1, E5, E6, 0, 0}}},
    /* A pop, and a slide whistle on the way down. */
    [SOUND_RING_OUT] = {0.5F,
                        {{TIMBRE_MALLET, 0, 0.16F, 1, 330, 80, 0, 0},
                         {TIMBRE_BREATH, 0, 0.22F, 0.6F, 2400, 500, 0, 0},
                         {TIMBRE_PURE, 0.03F, 0.6F, 0.7F, 1500, 280, 0.04F, 0.025F}}},
    /* A coin. */
    [SOUND_SCORE] = {0.36F,
                     {{TIMBRE_REED, 0, 0.11F, 0.8F, G5, 0, 0, 0},
                      {TIMBRE_MALLET, 0.08F, 0.4F, 1, C6, 0, 0, 0},
                      {TIMBRE_PURE, 0.16F, 0.4F, 0.6F, E6, 0, 0, 0}}},
    [SOUND_CHAT] = {0.15F,
                    {{TIMBRE_PURE, 0, 0.07F, 0.8F, A5, 0, 0, 0},
                     {TIMBRE_PURE, 0.06F, 0.13F, 1, D6, 0, 0, 0}}},
    /* A whistle. */
    [SOUND_SMILE] = {0.2F,
                     {{TIMBRE_PURE, 0, 0.12F, 0.8F, E5, A5, 0.01F, 0},
                      {TIMBRE_PURE, 0.12F, 0.22F, 1, G5, E6, 0.01F, 0}}},
    /* Ha, ha, ha. */
    [SOUND_LAUGH] = {0.22F,
                     {{TIMBRE_REED, 0, 0.1F, 1, A5, G5, 0, 0},
                      {TIMBRE_REED, 0.12F, 0.1F, 0.9F, G5, E5, 0, 0},
                      {TIMBRE_REED, 0.24F, 0.14F, 0.8F, E5, D5, 0, 0}}},
    /* A sad trombone. */
    [SOUND_CRY] = {0.22F,
                   {{TIMBRE_BRASS, 0, 0.2F, 1, C5, G4, 0.03F, 0},
                    {TIMBRE_BRASS, 0.2F, 0.45F, 1, G4, E4, 0.03F, 0.03F}}},
    /* A growl. */
    [SOUND_RAGE] = {0.24F,
                    {{TIMBRE_BRASS, 0, 0.4F, 1, 165, 131, 0.03F, 0.12F},
                     {TIMBRE_BREATH, 0, 0.35F, 0.4F, 500, 300, 0.03F, 0}}},
    [SOUND_COUNTDOWN] = {0.36F,
                         {{TIMBRE_MALLET, 0, 0.3F, 1, G4, 0, 0, 0},
                          {TIMBRE_REED, 0, 0.22F, 0.5F, G5, 0, 0, 0}}},
    /* The chord that the countdown leads to. */
    [SOUND_GO] = {0.52F,
                  {{TIMBRE_BRASS, 0, 0.6F, 1, C5, 0, 0, 0},
                   {TIMBRE_BRASS, 0, 0.6F, 0.7F, E5, 0, 0, 0},
                   {TIMBRE_BRASS, 0, 0.6F, 0.7F, G5, 0, 0, 0},
                   {TIMBRE_MALLET, 0, 0.5F, 1, C6, 0, 0, 0}}},
    /* A wood block. */
    [SOUND_LAST_SECONDS] = {0.26F,
                            {{TIMBRE_MALLET, 0, 0.07F, 1, C6, 0, 0, 0},
                             {TIMBRE_BREATH, 0, 0.025F, 0.3F, 2500, 0, 0, 0}}},
    /* Rubble. */
    [SOUND_CRUMBLE] = {0.3F,
                       {{TIMBRE_BREATH, 0, 0.55F, 1, 260, 110, 0.05F, 0},
                        {TIMBRE_MALLET, 0.04F, 0.07F, 0.5F, 240, 150, 0, 0},
                        {TIMBRE_MALLET, 0.17F, 0.07F, 0.4F, 200, 130, 0, 0},
                        {TIMBRE_MALLET, 0.27F, 0.07F, 0.3F, 260, 160, 0, 0}}},
    [SOUND_HILL_TAKEN] = {0.26F,
                          {{TIMBRE_MALLET, 0, 0.15F, 0.8F, E5, 0, 0, 0},
                           {TIMBRE_MALLET, 0.07F, 0.3F, 1, A5, 0, 0, 0}}},
    /* A ringside bell. */
    [SOUND_ROUND_OVER] = {0.42F,
                          {{TIMBRE_MALLET, 0, 0.4F, 1, G5, 0, 0, 0},
                           {TIMBRE_MALLET, 0.14F, 0.4F, 1, G5, 0, 0, 0},
                           {TIMBRE_MALLET, 0.28F, 0.8F, 1, C6, 0, 0, 0},
                           {TIMBRE_PURE, 0.28F, 0.8F, 0.5F, E5, 0, 0, 0}}},
    /* A fanfare. */
    [SOUND_WIN] = {0.55F,
                   {{TIMBRE_BRASS, 0, 0.18F, 1, G4, 0, 0, 0},
                    {TIMBRE_BRASS, 0.12F, 0.18F, 1, C5, 0, 0, 0},
                    {TIMBRE_BRASS, 0.24F, 0.18F, 1, E5, 0, 0, 0},
                    {TIMBRE_BRASS, 0.36F, 0.3F, 1, G5, 0, 0, 0},
                    {TIMBRE_BRASS, 0.6F, 0.16F, 1, E5, 0, 0, 0},
                    {TIMBRE_BRASS, 0.72F, 1, 0.8F, C6, 0, 0.01F, 0.005F},
                    {TIMBRE_BRASS, 0.72F, 1, 0.6F, G5, 0, 0, 0},
                    {TIMBRE_MALLET, 0.72F, 1, 0.8F, C5, 0, 0, 0}}},
    /* A shrug, which still ends in the major. */
    [SOUND_LOSE] = {0.4F,
                    {{TIMBRE_REED, 0, 0.28F, 1, G5, 0, 0, 0},
                     {TIMBRE_REED, 0.2F, 0.28F, 1, E5, 0, 0, 0},
                     {TIMBRE_REED, 0.4F, 0.28F, 1, D5, 0, 0, 0},
                     {TIMBRE_REED, 0.6F, 0.8F, 1, C5, 0, 0.01F, 0.008F},
                     {TIMBRE_MALLET, 0.6F, 0.8F, 0.6F, E4, 0, 0, 0}}},
    [SOUND_MENU_MOVE] = {0.13F, {{TIMBRE_MALLET, 0, 0.05F, 1, A5, 0, 0, 0}}},
    [SOUND_MENU_ACCEPT] = {0.24F,
                           {{TIMBRE_MALLET, 0, 0.1F, 0.8F, G5, 0, 0, 0},
                            {TIMBRE_MALLET, 0.06F, 0.18F, 1, C6, 0, 0, 0}}},
    [SOUND_MENU_BACK] = {0.2F,
                         {{TIMBRE_MALLET, 0, 0.1F, 1, G5, 0, 0, 0},
                          {TIMBRE_MALLET, 0.06F, 0.16F, 0.9F, C5, 0, 0, 0}}},
    [SOUND_MENU_ERROR] = {0.24F,
                          {{TIMBRE_REED, 0, 0.12F, 1, 233, 0, 0, 0},
                           {TIMBRE_REED, 0.12F, 0.2F, 1, 185, 0, 0, 0}}},
};

const Patch *sound_patch(Sound sound) {
    return &PATCHES[sound];
}
