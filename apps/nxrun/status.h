/* nxrun's exit status. */
#ifndef NXRUN_STATUS_H
#define NXRUN_STATUS_H

typedef enum {
    NXRUN_SUCCESS,
    NXRUN_FAILURE,
    NXRUN_BAD_INPUT,
    NXRUN_DEADLOCK,
    NXRUN_OUT_OF_TIME
} nxrun_status;

#endif
