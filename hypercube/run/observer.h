/* What can be followed while a run goes on. */
#ifndef HC_OBSERVER_H
#define HC_OBSERVER_H

#include "hypercube/run/result.h"

/* Any member may be null. */
typedef struct {
    hc_observer messages; /* its context is that of the rest too */
    void (*started)(void *context, const hc_record *start, hc_executable *program);
    /* What the engine's client hears: output, warnings and endings. */
    void (*heard)(void *context, const hc_record *request, const char *payload);
    /* The messages that it has been shown last until this returns. */
    void (*finished)(void *context, const hc_result *result);
} hc_run_observer;

/* What a user should learn before the end, since that may never come. */
typedef struct {
    enum {
        HC_NOTICE_ISOLATED,     /* program */
        HC_NOTICE_SPREAD,       /* program, boards: more than were asked for */
        HC_NOTICE_POLLING,      /* remarks */
        HC_NOTICE_FAILURES,     /* remarks */
        HC_NOTICE_START_BOARDS, /* board, folder: the command for the user to run */
        HC_NOTICE_AWAITING      /* joined: of the remote boards */
    } kind;
    const hc_executable *program;
    hc_remarks remarks;
    const char *board;
    const char *folder;
    int32_t joined;
    int32_t boards;
} hc_notice;

#endif
