#include "sim/report.h"

/* clang-format off */
static const char *const ROW_NAMES[ROW_COUNT] = {
    [ROW_NONE] = "",
    [ROW_W1] = "W1", "W2", "W3", "W4", "W5",
    [ROW_D1] = "D1", "D2", "D3", "D4", "D5", "D6",
    [ROW_B1] = "B1", "B2",
    [ROW_A1] = "A1", "A2", "A3", "A4", "A5",
    [ROW_S1] = "S1", "S2",
    [ROW_CROWD] = "crowd",
};
/* clang-format on */

const char *push_row_name(PushRow row) {
    return (unsigned)row < ROW_COUNT ? ROW_NAMES[row] : "";
}
