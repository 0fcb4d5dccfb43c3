#include "view/hud/net.h"

#include <math.h>
#include <string.h>

/* Figures are taken over the last two seconds, which is steady enough to read. */
enum { AVERAGED_SAMPLES = 8 };

static const float BAR_STEP = 4, PADDING = 10, LABEL_HEIGHT = 22, PLOT_HEIGHT = 22, CHART_GAP = 4;
static const float LARGEST_FIGURE = 9999;
static const float CUT_OFF_AFTER_S = 1.5F; /* the slowest server sends one snapshot a second */

static float milliseconds(Micros span) {
    return float_clamp((float)span / MILLISECOND, -LARGEST_FIGURE, LARGEST_FIGURE);
}

static void count_more(NetGraph *graph, const ClientStats *stats) {
    const uint64_t totals[COUNTER_COUNT] = {
        [COUNTER_BYTES_DOWN] = stats->bytes_down, [COUNTER_BYTES_UP] = stats->bytes_up,
        [COUNTER_SNAPSHOTS] = stats->snapshots,   [COUNTER_LOST] = stats->snapshots_lost,
        [COUNTER_CORRECTED] = stats->corrected,
    };
    NetSample *sample = &graph->growing;
    bool was_reset = totals[COUNTER_SNAPSHOTS] < graph->totals[COUNTER_SNAPSHOTS];
    if (graph->counting && !was_reset) {
        /* Signed, as a snapshot that comes late is taken off the lost ones again. */
        for (NetCounter counter = 0; counter < COUNTER_COUNT; counter++)
            sample->counts[counter] += (float)(int64_t)(totals[counter] - graph->totals[counter]);
        if (totals[COUNTER_CORRECTED] > graph->totals[COUNTER_CORRECTED])
            sample->correction_px =
                fmaxf(fmaxf(sample->correction_px, stats->last_correction_px), 1);
    }
    if (totals[COUNTER_SNAPSHOTS] != graph->totals[COUNTER_SNAPSHOTS]) graph->silence_s = 0;
    sample->cut_off = graph->silence_s > CUT_OFF_AFTER_S;
    memcpy(graph->totals, totals, sizeof totals);
    sample->round_trip_ms = fmaxf(sample->round_trip_ms, milliseconds(stats->round_trip));
}

void net_graph_update(NetGraph *graph, const ClientStats *stats, float elapsed_s) {
    graph->silence_s += elapsed_s;
    if (stats) count_more(graph, stats);
    if (stats && graph->counting) graph->growing.seconds += elapsed_s;
    graph->counting = stats != NULL;
    if (!stats || graph->growing.seconds < hud_seconds(NET_GRAPH_STEP)) return;
    memmove(graph->samples, graph->samples + 1, sizeof graph->samples - sizeof *graph->samples);
    graph->samples[NET_GRAPH_SAMPLES - 1] = graph->growing;
    graph->growing = (NetSample){0};
    graph->input_margin_ms = milliseconds(stats->input_margin);
    graph->input_delay_ticks = stats->input_delay_ticks;
    graph->interpolation_delay_ms = milliseconds(stats->interpolation_delay);
}

static NetSample recent_sum(const NetGraph *graph) {
    NetSample sum = {0};
    for (int32_t i = NET_GRAPH_SAMPLES - AVERAGED_SAMPLES; i < NET_GRAPH_SAMPLES; i++) {
        const NetSample *sample = &graph->samples[i];
        sum.seconds += sample->seconds;
        for (NetCounter counter = 0; counter < COUNTER_COUNT; counter++)
            sum.counts[counter] += sample->counts[counter];
        sum.round_trip_ms = sample->round_trip_ms;
        sum.cut_off = sample->cut_off;
        sum.correction_px = fmaxf(sum.correction_px, sample->correction_px);
    }
    return sum;
}

static float rate_of(const NetSample *sample, NetCounter counter, float unit) {
    return float_clamp(sample->counts[counter] / unit / sample->seconds, 0, LARGEST_FIGURE);
}

static float round_trip_of(const NetSample *sample) {
    return sample->round_trip_ms;
}

/* Loss is counted from the gaps between snapshots, so a dead link would otherwise show none. */
static float loss_of(const NetSample *sample) {
    float lost = fmaxf(sample->counts[COUNTER_LOST], 0), got = sample->counts[COUNTER_SNAPSHOTS];
    return sample->cut_off ? 100 : float_clamp(100 * lost / (lost + got), 0, 100);
}

static float correction_of(const NetSample *sample) {
    return float_clamp(sample->correction_px, 0, LARGEST_FIGURE);
}

static float download_of(const NetSample *sample) {
    return rate_of(sample, COUNTER_BYTES_DOWN, 1000);
}

typedef struct {
    const char *name;
    float (*value_of)(const NetSample *);
    float least_top; /* the plot doubles from this until all of it fits */
    float bad;       /* a bar above this is marked */
    Words figure;
} Chart;

static void draw_label(const HudFrame *frame, Rect row, const char *name, const char *figure) {
    hud_cut_left(&row,
                 hud_text(frame, row, name, TEXT_SMALL, THEME.text_dim, ALIGN_LEFT) + HUD_GAP);
    hud_text(frame, row, figure, TEXT_SMALL, THEME.text, ALIGN_RIGHT);
}

static void draw_chart(const NetGraph *graph, const HudFrame *frame, Rect row, const Chart *chart) {
    draw_label(frame, row, chart->name, chart->figure.text);
    Rect plot = {row.x, row.y + row.h, row.w, PLOT_HEIGHT};
    paint_rect(frame->painter, plot, THEME.panel);
    float top = chart->least_top;
    for (int32_t i = 0; i < NET_GRAPH_SAMPLES; i++)
        while (chart->value_of(&graph->samples[i]) > top) top *= 2;
    for (int32_t i = 0; i < NET_GRAPH_SAMPLES; i++) {
        float value = chart->value_of(&graph->samples[i]);
        if (value <= 0) continue;
        float height = fmaxf(plot.h * value / top, 1), step = plot.w / NET_GRAPH_SAMPLES;
        paint_rect(frame->painter,
                   (Rect){plot.x + (float)i * step, plot.y + plot.h - height, step, height},
                   value > chart->bad ? THEME.danger : THEME.good);
    }
}

void net_graph_draw(const NetGraph *graph, const HudFrame *frame, Rect corner) {
    NetSample sum = recent_sum(graph);
    float corrections = rate_of(&sum, COUNTER_CORRECTED, 1);
    const Chart charts[] = {
        {"Round trip", round_trip_of, 50, 180, hud_words("%.0f ms", round_trip_of(&sum))},
        {"Loss", loss_of, 25, 0, hud_words("%.0f%%", loss_of(&sum))},
        {"Corrections", correction_of, 16, 8,
         corrections > 0 ? hud_words("%.1f/s, to %.0f px", corrections, correction_of(&sum))
                         : (Words){"none"}},
        {"kB/s", download_of, 2, LARGEST_FIGURE,
         hud_words("%.1f down, %.1f up", download_of(&sum), rate_of(&sum, COUNTER_BYTES_UP, 1000))},
    };
    const size_t count = sizeof charts / sizeof *charts;
    const float chart_height = LABEL_HEIGHT + PLOT_HEIGHT + CHART_GAP;
    Rect plate = {.w = NET_GRAPH_SAMPLES * BAR_STEP + 2 * PADDING,
                  .h = (float)count * chart_height + 3 * LABEL_HEIGHT + 2 * HUD_GAP};
    plate = rect_moved(plate, corner.x + corner.w - plate.w, corner.y);
    hud_plate(frame, plate, 1);
    Rect row = {plate.x + PADDING, plate.y + HUD_GAP, plate.w - 2 * PADDING, LABEL_HEIGHT};
    for (size_t i = 0; i < count; i++, row.y += chart_height)
        draw_chart(graph, frame, row, &charts[i]);
    draw_label(frame, row, "Input margin", hud_words("%.0f ms", graph->input_margin_ms).text);
    draw_label(frame, rect_moved(row, 0, LABEL_HEIGHT), "Interpolation",
               hud_words("%.0f ms", graph->interpolation_delay_ms).text);
    int32_t delay = graph->input_delay_ticks;
    draw_label(frame, rect_moved(row, 0, 2 * LABEL_HEIGHT), "Input delay",
               hud_words("%d tick%s", delay, delay == 1 ? "" : "s").text);
}
