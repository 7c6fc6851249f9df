/* What host.c tells servant.c. Each order is one int. */
#ifndef SERVANT_H
#define SERVANT_H

enum {
    SERVANT_REPORT, /* to this pid */
    SERVANT_EXIT,   /* after these seconds */
    SERVANT_SPIN,
    SERVANT_ABORT
};

typedef struct {
    int initial; /* of the program's name */
    int nodes;
    int asked_pid;
    int earlier_reports;
} servant_report;

#endif
