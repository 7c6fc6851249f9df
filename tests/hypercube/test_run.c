/* Runs a cube through the library, with no command between. Each run has a process of its own. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/run/run.h"

enum {
    NODES = 8,
    BYTES = 64
};

/* What a run's process leaves for the test. */
typedef struct {
    hc_result result;
    hc_node_result rows[NODES];
    int64_t sends_seen;
    size_t output_bytes;
    bool refused_another;
} record;

static void count_send(void *context, const hc_message *message, hc_time now)
{
    (void)now;
    ((record *)context)->sends_seen += message->transfer.bytes == BYTES;
}

static void perform(hc_run_config *config, record *out)
{
    hc_error error;
    char *output = NULL;
    config->out = open_memstream(&output, &out->output_bytes);
    config->observer.messages = (hc_observer){.context = out, .sent = count_send};
    hc_run_load_machine(config, "ipsc860", NULL, &error);
    hc_run_add_load(config, HC_ANY, false, "gossip");
    hc_run_add_argument(config, "--strategy=ring");
    hc_run_add_argument(config, "--bytes=64");
    hc_result *result = hc_run(config, NULL, &error);
    if (!result || result->row_count != NODES) {
        _exit(1);
    }
    fflush(config->out);
    out->result = *result;
    memcpy(out->rows, result->rows, sizeof out->rows);
    out->refused_another = !hc_run(config, NULL, &error) && strstr(error.text, "only one run");
    _exit(0);
}

static const record *run(hc_run_config config)
{
    record *out =
        mmap(NULL, sizeof *out, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = fork();
    if (child == 0) {
        perform(&config, out);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    return out;
}

static void gives_the_traffic_of_a_ring(void **state)
{
    (void)state;
    const record *ring = run(hc_run_defaults());
    assert_int_equal(ring->result.status, HC_STATUS_SUCCESS);
    assert_int_equal(ring->result.nodes, NODES);
    assert_int_equal(ring->sends_seen, NODES * (NODES - 1));
    assert_true(ring->output_bytes > 0 && ring->refused_another);
    hc_time last = 0;
    for (int node = 0; node < NODES; node++) {
        assert_int_equal(ring->rows[node].account.ending, HC_EXITED);
        assert_true(ring->rows[node].account.bytes_received >= BYTES * (NODES - 1));
        last = hc_later(last, ring->rows[node].account.end);
    }
    assert_int_equal(ring->result.end, last);

    hc_run_config isolated = hc_run_defaults();
    isolated.isolate = true;
    assert_int_equal(run(isolated)->result.end, last);
}

static void says_why_a_run_stopped(void **state)
{
    (void)state;
    hc_run_config config = hc_run_defaults();
    config.engine.time_limit = 100 * HC_MICROSECOND;
    const record *cut = run(config);
    assert_int_equal(cut->result.status, HC_STATUS_OUT_OF_TIME);
    assert_int_equal(cut->result.end, config.engine.time_limit);
    assert_int_equal(cut->rows[0].account.ending, HC_UNFINISHED);
}

static void refuses_a_missing_program(void **state)
{
    (void)state;
    hc_error error;
    hc_run_config config = hc_run_defaults();
    hc_run_add_load(&config, HC_ANY, false, "./absent");
    assert_null(hc_run(&config, NULL, &error));
    assert_non_null(strstr(error.text, "cannot run ./absent"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_traffic_of_a_ring),
                                       cmocka_unit_test(says_why_a_run_stopped),
                                       cmocka_unit_test(refuses_a_missing_program)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
