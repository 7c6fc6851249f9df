#include "apps/period/session.h"

#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <unistd.h>

#include "hypercube/model/machine.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/result_file.h"

enum {
    VERSION = 1
};

static const char SESSION_SHAPE[] = "{s:i, s:s, s:i, s:o, s:o}";
static const char LOAD_SHAPE[] = "{s:i, s:b, s:o}";

static const char *path(void)
{
    static const char *chosen;
    if (!chosen) {
        chosen = getenv("NXCUBE_SESSION");
    }
    if (!chosen || !*chosen) {
        const char *home = getenv("HOME");
        chosen = hc_format("%s/.nxcube_session", home ? home : ".");
    }
    return chosen;
}

static bool are_strings(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_is_string(json_array_get(array, i))) {
            return false;
        }
    }
    return json_is_array(array);
}

static bool unpack_loads(period_session *self, json_t *loads)
{
    for (size_t i = 0; i < json_array_size(loads); i++) {
        period_load load;
        if (json_unpack(json_array_get(loads, i), LOAD_SHAPE, "node", &load.node, "started",
                        &load.started, "command", &load.command) != 0 ||
            !are_strings(load.command) || json_array_size(load.command) == 0 ||
            load.node < PERIOD_ALL_NODES || load.node >= self->nodes) {
            return false;
        }
        period_session_add(self, load);
    }
    return json_is_array(loads);
}

static bool unpack(period_session *self, json_t *root)
{
    int version;
    json_t *loads;
    return json_unpack(root, SESSION_SHAPE, "version", &version, "name", &self->name, "nodes",
                       &self->nodes, "options", &self->options, "loads", &loads) == 0 &&
           version == VERSION && self->nodes >= 1 && self->nodes <= HC_MAX_NODES &&
           are_strings(self->options) && unpack_loads(self, loads);
}

bool period_session_read(period_session *self)
{
    *self = (period_session){0};
    if (access(path(), F_OK) != 0) {
        return false;
    }
    json_error_t problem;
    json_t *root = json_load_file(path(), 0, &problem);
    if (!root || !unpack(self, root)) {
        error(2, 0, "%s is not a session file of version %d%s%s; getcube starts a new one", path(),
              VERSION, root ? "" : ": ", root ? "" : problem.text);
    }
    return true;
}

void period_session_write(const period_session *self)
{
    json_t *loads = json_array();
    for (size_t i = 0; i < self->load_count; i++) {
        const period_load *load = &self->loads[i];
        json_array_append_new(loads, json_pack(LOAD_SHAPE, "node", load->node, "started",
                                               load->started, "command", load->command));
    }
    json_t *root = json_pack(SESSION_SHAPE, "version", VERSION, "name", self->name, "nodes",
                             self->nodes, "options", self->options, "loads", loads);
    if (!root) {
        error(2, 0, "the cube's name must be UTF-8 text");
    }
    hc_result_file file;
    bool opened = hc_result_file_open(&file, path());
    if (opened) {
        json_dumpf(root, file.stream, JSON_INDENT(2));
    }
    if (!opened || !hc_result_file_close(&file)) {
        error(2, errno, "cannot write %s (NXCUBE_SESSION names another file)", path());
    }
}

void period_session_remove(void)
{
    if (unlink(path()) != 0) {
        error(2, errno, "cannot remove %s", path());
    }
}

void period_session_add(period_session *self, period_load load)
{
    self->loads = hc_reallocate(self->loads, self->load_count + 1, sizeof *self->loads);
    self->loads[self->load_count++] = load;
}

json_t *period_strings(char *const *words)
{
    json_t *array = json_array();
    for (; *words; words++) {
        if (json_array_append_new(array, json_string(*words)) != 0) {
            error(2, 0, "'%s' is not UTF-8 text, so a session cannot hold it; use nxrun", *words);
        }
    }
    return array;
}
