/* vision.h: how far apart two colours look, also to people with each kind of colour blindness. */
#pragma once

#include "view/draw/geometry.h"

#include <math.h>

typedef struct {
    double v[3];
} Triple;

typedef double Matrix[3][3];

/* Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB. */
static const struct {
    const char *name;
    Matrix sees;
} VISIONS[] = {
    {"full colour vision", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protanopia",
     {{0.152286, 1.052583, -0.204868},
      {0.114503, 0.786281, 0.099216},
      {-0.003882, -0.048116, 1.051998}}},
    {"deuteranopia",
     {{0.367322, 0.860646, -0.227968},
      {0.280085, 0.672501, 0.047413},
      {-0.011820, 0.042940, 0.968881}}},
    {"tritanopia",
     {{1.255528, -0.076749, -0.178779},
      {-0.078411, 0.930809, 0.147602},
      {0.004733, 0.691367, 0.303900}}},
};

enum { VISION_COUNT = sizeof VISIONS / sizeof *VISIONS, DEUTERANOPIA = 2 };

/* Each row is over that of the D65 white. */
static const Matrix TO_XYZ = {
    {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};

static inline Triple times(const Matrix matrix, Triple in) {
    Triple out = {{0}};
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) out.v[row] += matrix[row][i] * in.v[i];
        out.v[row] = fmin(fmax(out.v[row], 0), 1);
    }
    return out;
}

static inline Triple linear(Color color) {
    Triple rgb = {{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
    for (int i = 0; i < 3; i++)
        rgb.v[i] = rgb.v[i] <= 0.04045 ? rgb.v[i] / 12.92 : pow((rgb.v[i] + 0.055) / 1.055, 2.4);
    return rgb;
}

static inline Triple lab(Color color, int vision) {
    Triple f = times(TO_XYZ, times(VISIONS[vision].sees, linear(color)));
    for (int i = 0; i < 3; i++)
        f.v[i] = f.v[i] > 0.008856 ? cbrt(f.v[i]) : 7.787 * f.v[i] + 16.0 / 116;
    return (Triple){{116 * f.v[1] - 16, 500 * (f.v[0] - f.v[1]), 200 * (f.v[1] - f.v[2])}};
}

/* CIE76: about 2 is the least that can be seen side by side. */
static inline double difference(Color a, Color b, int vision) {
    Triple x = lab(a, vision), y = lab(b, vision);
    return hypot(hypot(x.v[0] - y.v[0], x.v[1] - y.v[1]), x.v[2] - y.v[2]);
}
