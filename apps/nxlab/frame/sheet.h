/* A user's table of measurements. Where csv.h would return an error, these refuse the file. */
#ifndef LAB_SHEET_H
#define LAB_SHEET_H

#include "apps/nxlab/frame/csv.h"

/* What a column of times may be called, in each unit. */
#define LAB_SHEET_SECONDS                                                                          \
    "seconds|time_seconds|time_s|time_sec|measured_seconds|virtual_seconds|secs|sec|s"
#define LAB_SHEET_MILLISECONDS "milliseconds|time_milliseconds|time_ms|msec|ms"
#define LAB_SHEET_MICROSECONDS "microseconds|time_microseconds|time_us|time_usec|usec|us"
#define LAB_SHEET_TIMES                                                                            \
    LAB_SHEET_SECONDS "|" LAB_SHEET_MILLISECONDS "|" LAB_SHEET_MICROSECONDS "|time"

/* As lab_csv_load. No file that nxlab writes may then replace it, so `path` must last. */
lab_csv *lab_sheet_load(const char *path, const char *names);

double lab_sheet_number(const lab_csv *sheet, size_t row, int column);

#endif
