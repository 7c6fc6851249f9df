#include "apps/nxrun/stats.h"

#include <jansson.h>
#include <stdlib.h>

#include "apps/nxrun/intervals.h"
#include "hypercube/support/result_file.h"

enum {
    FORMAT_VERSION = 1
};

hc_account nxrun_stats_total(const hc_engine *engine)
{
    hc_account total = {0};
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const hc_account *account = hc_engine_account(engine, address);
        total.messages_sent += account->messages_sent;
        total.bytes_sent += account->bytes_sent;
        total.dropped += account->dropped;
        total.forced_dropped += account->forced_dropped;
    }
    return total;
}

static void set_count(json_t *object, const char *key, int64_t count)
{
    json_object_set_new(object, key, json_integer(count));
}

static void set_seconds(json_t *object, const char *key, hc_time time)
{
    json_object_set_new(object, key, json_real(hc_seconds(time)));
}

static json_t *row_of(const hc_account *account, int32_t number)
{
    static const char *const endings[] = {
        [HC_EXITED] = "exited",   [HC_REFUSED] = "failed", [HC_CRASHED] = "crashed",
        [HC_ABORTED] = "aborted", [HC_KILLED] = "killed",  [HC_UNFINISHED] = "unfinished"};
    json_t *row = json_object();
    set_count(row, "node", number);
    json_object_set_new(row, "ending",
                        json_string(account->started ? endings[account->ending] : "unused"));
    set_count(row, "status", account->code);
    set_seconds(row, "end_seconds", account->end);
    set_seconds(row, "compute_seconds",
                hc_later(0, account->alive - account->overhead - account->waiting));
    set_seconds(row, "overhead_seconds", account->overhead);
    set_seconds(row, "wait_seconds", account->waiting);
    set_count(row, "messages_sent", account->messages_sent);
    set_count(row, "bytes_sent", account->bytes_sent);
    set_count(row, "messages_received", account->messages_received);
    set_count(row, "bytes_received", account->bytes_received);
    set_seconds(row, "channel_wait_seconds", account->channel_waiting);
    return row;
}

static json_t *profile_of(const hc_profile *profile)
{
    json_t *values = json_object();
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        char *value = hc_profile_value(profile, i);
        json_object_set_new(values, hc_profile_key(i), json_string(value));
        free(value);
    }
    return json_pack("{s:o?, s:o}", "name", json_string(hc_profile_name(profile)), "values",
                     values);
}

static json_t *stats_of(const nxrun_run *run, nxrun_status status)
{
    int32_t nodes = hc_engine_nodes(run->engine);
    const hc_account *host = hc_engine_account(run->engine, HC_HOST);
    /* The sum over thousands of nodes can pass what an hc_time holds. */
    double channel_wait_seconds = hc_seconds(host->channel_waiting);
    double own_port_wait_seconds = hc_seconds(host->own_port_waiting);
    json_t *rows = json_array();
    for (int32_t node = 0; node < nodes; node++) {
        const hc_account *account = hc_engine_account(run->engine, node);
        json_array_append_new(rows, row_of(account, node));
        channel_wait_seconds += hc_seconds(account->channel_waiting);
        own_port_wait_seconds += hc_seconds(account->own_port_waiting);
    }
    hc_account total = nxrun_stats_total(run->engine);
    json_t *stats = json_object();
    set_count(stats, "version", FORMAT_VERSION);
    set_count(stats, "model_revision", HC_MODEL_REVISION);
    set_count(stats, "status", status);
    set_seconds(stats, "virtual_seconds", hc_engine_end(run->engine));
    set_count(stats, "messages", total.messages_sent);
    set_count(stats, "bytes", total.bytes_sent);
    set_count(stats, "dropped", total.dropped);
    json_object_set_new(stats, "channel_wait_seconds", json_real(channel_wait_seconds));
    json_object_set_new(stats, "own_port_wait_seconds", json_real(own_port_wait_seconds));
    json_object_set_new(stats, "profile", profile_of(run->options->profile));
    json_object_set_new(stats, "nodes", rows);
    if (host->started) {
        json_object_set_new(stats, "host", row_of(host, nodes));
    }
    if (run->options->has_intervals) {
        json_object_set_new(stats, "intervals",
                            nxrun_intervals_rows(run->options->engine.observer));
    }
    return stats;
}

bool nxrun_stats_write(const nxrun_run *run, nxrun_status status, const char *path)
{
    hc_result_file file;
    if (!hc_result_file_open(&file, path)) {
        return false;
    }
    json_t *stats = stats_of(run, status);
    json_dumpf(stats, file.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    fputc('\n', file.stream);
    json_decref(stats);
    return hc_result_file_close(&file);
}
