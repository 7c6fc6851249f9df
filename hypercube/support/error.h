/* The reason that a call refused its input: the place, the value and the remedy. */
#ifndef HC_ERROR_H
#define HC_ERROR_H

#include <stdbool.h>

typedef struct {
    char text[1024];
} hc_error;

/* Sets the text and returns false, so that a caller can `return hc_error_set(...)`. */
__attribute__((format(printf, 2, 3))) bool hc_error_set(hc_error *self, const char *format, ...);

#endif
