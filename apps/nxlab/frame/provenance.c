#include "apps/nxlab/frame/provenance.h"

#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/model/machine.h"

enum {
    PROFILE,
    SETTINGS,
    COMMAND,
    COLUMNS
};

static const char *const NAMES[COLUMNS] = {"profile", "settings", "command"};

static const char *values[COLUMNS]; /* null for a command that has no machine */
static const char **machines;
static size_t machine_count;

void lab_provenance_start(const char *machine, const char *settings, const char *command)
{
    values[PROFILE] = machine;
    values[SETTINGS] = settings;
    values[COMMAND] = command;
}

void lab_provenance_add_machine(const char *machine)
{
    static char *all;
    for (size_t i = 0; i < machine_count; i++) {
        if (strcmp(machines[i], machine) == 0) {
            return;
        }
    }
    machines = hc_grow(machines, machine_count, sizeof *machines);
    machines[machine_count++] = hc_format("%s", machine);
    lab_append(&all, "%s%s", all ? " " : "", machine);
    values[PROFILE] = all;
}

const char *const *lab_provenance_machines(size_t *count)
{
    *count = machine_count;
    return machines;
}

void lab_provenance_end_row(FILE *stream)
{
    for (size_t i = 0; i < COLUMNS && values[COMMAND]; i++) {
        fputc(',', stream);
        lab_write_csv(stream, values[i]);
    }
    fputc('\n', stream);
}

void lab_provenance_end_header(FILE *stream, const char *prefix)
{
    for (size_t i = 0; i < COLUMNS && values[COMMAND]; i++) {
        fprintf(stream, ",%s%s", prefix, NAMES[i]);
    }
    fputc('\n', stream);
}

bool lab_provenance_has_column(const char *name)
{
    for (size_t i = 0; i < COLUMNS; i++) {
        if (strcmp(NAMES[i], name) == 0) {
            return true;
        }
    }
    return false;
}

char *lab_provenance_text(void)
{
    if (!values[COMMAND]) {
        return hc_format("%s", "");
    }
    return hc_format("nxcube " HC_VERSION ", model %d. Profile: %s%s%s. Command: %s",
                     HC_MODEL_REVISION, values[PROFILE], *values[SETTINGS] ? ", with " : "",
                     values[SETTINGS], values[COMMAND]);
}
