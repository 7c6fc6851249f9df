/* Quantities as people write them: 75us, 2.8 MB/s, 16 MiB, 11.5 Mflops.
 *
 * On failure each function leaves `out` alone, and `error` has the value and the remedy; the
 * caller adds the place. Nothing may be negative. Zero needs no unit. */
#ifndef HC_UNITS_H
#define HC_UNITS_H

#include <stdbool.h>
#include <stdint.h>

#include "hypercube/model/time.h"
#include "hypercube/support/error.h"

/* At most HC_TIME_LIMIT. A bare number counts `bare_unit`s, or is refused if that is 0. */
bool hc_parse_time(const char *text, hc_time bare_unit, hc_time *out, hc_error *error);

/* kB, MB and GB are powers of 1000. KiB, MiB, GiB, and K, M and G alone, are powers of 1024. */
bool hc_parse_bytes(const char *text, int64_t *out, hc_error *error);

/* A time for each byte, or a rate in bytes or bits a second. */
bool hc_parse_time_per_byte(const char *text, hc_time *out, hc_error *error);

/* A time for each floating-point operation, or a rate such as 35 Mflops. */
bool hc_parse_time_per_flop(const char *text, hc_time *out, hc_error *error);

/* A plain number or a percentage. */
bool hc_parse_ratio(const char *text, double *out, hc_error *error);

#endif
