/* The cube that a user has taken from the shell, and what is loaded on it.
 *
 * It is only a file: nothing runs until waitcube or a host program hands its contents to nxrun.
 * docs/porting.md gives the format. Every function here ends the command with a message and
 * status 2 if it cannot do its job, and the command's end frees everything. */
#ifndef PERIOD_SESSION_H
#define PERIOD_SESSION_H

#include <jansson.h>
#include <stdbool.h>

enum {
    PERIOD_ALL_NODES = -1,
    PERIOD_DEFAULT_NODES = 8
};

typedef struct {
    int node;
    int started;
    json_t *command; /* strings: the program's absolute path, then its arguments */
} period_load;

typedef struct {
    const char *name;
    int nodes;
    json_t *options; /* strings, for nxrun */
    period_load *loads;
    size_t load_count;
} period_session;

/* Returns false if the user has no cube. */
bool period_session_read(period_session *self);

void period_session_write(const period_session *self);
void period_session_remove(void);
void period_session_add(period_session *self, period_load load);

static inline const char *period_program_of(const period_load *load)
{
    return json_string_value(json_array_get(load->command, 0));
}

/* An array of the strings in `words`, which ends with a null. */
json_t *period_strings(char *const *words);

#endif
