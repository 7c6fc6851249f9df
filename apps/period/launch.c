#include "apps/period/launch.h"

#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

static void add_load_options(json_t *options, const period_load *load)
{
    json_array_append_new(options,
                          load->node == PERIOD_ALL_NODES
                              ? json_sprintf("--load=all:%s", period_program_of(load))
                              : json_sprintf("--load=%d:%s", load->node, period_program_of(load)));
    for (size_t i = 1; i < json_array_size(load->command); i++) {
        const char *word = json_string_value(json_array_get(load->command, i));
        json_array_append_new(options, json_sprintf("--load-arg=%s", word));
    }
}

static json_t *options_of(const period_session *cube)
{
    json_t *options = json_pack("[s, o]", "-n", json_sprintf("%d", cube->nodes));
    json_array_extend(options, cube->options);
    for (size_t i = 0; i < cube->load_count; i++) {
        if (cube->loads[i].started) {
            add_load_options(options, &cube->loads[i]);
        }
    }
    return options;
}

void period_launch(const period_session *cube, char **command)
{
    const json_t *options = cube ? options_of(cube) : NULL;
    size_t length = 0;
    while (command[length]) {
        length++;
    }
    const char **words = hc_allocate(json_array_size(options) + length + 3, sizeof *words);
    size_t count = 0;
    words[count++] = "nxrun";
    for (size_t i = 0; i < json_array_size(options); i++) {
        words[count++] = json_string_value(json_array_get(options, i));
    }
    words[count++] = "--";
    memcpy(words + count, command, length * sizeof *words);
    execv(hc_home_command("nxrun"), (char **)words);
    error(0, errno, "cannot run nxrun");
    exit(2);
}
