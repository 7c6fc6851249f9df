/* A trace's file format. docs/tracing.md describes both. Times here are whole nanoseconds. */
#ifndef HC_FORMAT_H
#define HC_FORMAT_H

#include "hypercube/trace/fate.h"

enum {
    HC_TRACE_VERSION = 2,
    HC_LABEL_STRIDE = 64
};

/* What a node can be doing. The first of them are hc_span_kind's. */
typedef enum {
    HC_LABEL_COMPUTING = HC_SPAN_LINE + 1,
    HC_LABEL_PROGRAM,
    HC_LABEL_ENDED
} hc_label_kind;

/* An activity, a name and a source line, as a format spells them. */
typedef struct {
    int32_t activity;
    size_t bytes;
    char *text; /* with room to be read in whole strides */
} hc_label;

typedef struct {
    hc_step step;
    int64_t begin;
    int64_t end;
} hc_flight_delay;

typedef struct {
    const hc_message *message;
    const hc_topology *topology;
    int64_t id;
    size_t wait_count;
    hc_flight_delay *waits;
    bool is_dropped;
} hc_flight;

/* What became of a message, unless it was received as it arrived. */
typedef struct {
    int64_t id;
    hc_time time;
    hc_message_fate fate; /* received, unreceived or lost */
    bool is_dropped;      /* it was lost as it came, and not later */
    int32_t from;
    int32_t to;
    int32_t type;
    int32_t bytes;
} hc_sequel;

typedef struct {
    const char *place; /* "solve.f:88", or the program's name if it has no lines */
    int64_t stalled;
    hc_line_use use;
} hc_hot_line;

typedef struct {
    const char *command;
    const char *seed; /* empty for none */
    const char *machine;
    const char *profile;
    int32_t nodes;
    const hc_topology *topology;
    hc_switching_kind switching;
    int64_t short_limit;
    double link_share; /* of a shared link's rate, what one message takes; or 0 */
    int status;
    const char *outcome;
    const char *account; /* what nxrun says of failures, warnings and a run that stopped short */
    int64_t end;
    int64_t last; /* messages can arrive after the end */
    const hc_hot_line *lines;
    size_t line_count;
} hc_trace_summary;

/* Each node's calls come in order of time, and so do those about messages. Those that take a
 * cursor return where they stopped. */
typedef struct {
    const char *suffix;
    const char *head;
    /* The caller frees it. `place` is "solve.f:88", or empty. */
    char *(*spell)(int32_t activity, const char *name, const char *place);
    /* The same, of how a program ended. */
    char *(*spell_ending)(hc_ending ending, int32_t status, const char *how);
    /* Before the first message, and the first in each new shape. A cube with circuits has none. */
    char *(*network)(char *at, const hc_topology *topology, hc_switching_kind switching);
    /* Before anything else about that node. */
    char *(*introduce)(char *at, int32_t address);
    /* A program or a handler begins or ends. Spans fill the time between. Only a program has an
     * `ending`. */
    char *(*enter)(char *at, int32_t address, const hc_label *label, int64_t time);
    char *(*leave)(char *at, int32_t address, const hc_label *label, const hc_label *ending,
                   int64_t begin, int64_t end);
    char *(*span)(char *at, int32_t address, const hc_label *label, int64_t begin, int64_t end);
    char *(*sent)(char *at, const hc_flight *flight, int64_t time);
    /* It has arrived, or else the run is over. */
    char *(*landed)(char *at, const hc_flight *flight, int64_t time);
    char *(*sequel)(char *at, const hc_sequel *sequel);
    /* A fault script's event, of which `address` is told. */
    char *(*notice)(char *at, int32_t address, const char *event, int32_t node, int64_t time);
    /* Keeps viewers from drawing what takes no time, of the text from `at` to `end`. Or null. */
    void (*hide)(char *at, const char *end);
    /* The caller frees it. */
    char *(*tail)(const hc_trace_summary *summary);
} hc_trace_format;

extern const hc_trace_format hc_json_format;
extern const hc_trace_format hc_paje_format;

static inline int64_t hc_nanoseconds(hc_time time)
{
    return (int64_t)((uint64_t)time / HC_NANOSECOND);
}

/* For a message that was not received. */
static inline const char *hc_sequel_name(const hc_sequel *sequel)
{
    return sequel->fate < HC_FATE_LOST ? "unreceived"
           : sequel->is_dropped        ? "dropped"
                                       : "discarded";
}

static inline const char *hc_activity_name(int32_t activity)
{
    static const char *const names[] = {
        [HC_SPAN_SEND] = "send",          [HC_SPAN_RECEIVE] = "receive",
        [HC_SPAN_POLL] = "poll",          [HC_SPAN_SYSTEM] = "system",
        [HC_SPAN_WAIT] = "wait",          [HC_SPAN_HANDLER] = "handler",
        [HC_LABEL_COMPUTING] = "compute", [HC_LABEL_PROGRAM] = "program"};
    return names[activity];
}

#endif
