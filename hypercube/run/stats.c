#include "hypercube/run/stats.h"

#include <jansson.h>

#include "hypercube/support/result_file.h"

enum {
    FORMAT_VERSION = 1
};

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
        json_object_set_new(values, hc_profile_key(i), json_string(hc_profile_value(profile, i)));
    }
    return json_pack("{s:o?, s:o}", "name", json_string(hc_profile_name(profile)), "values",
                     values);
}

static json_t *intervals_of(const hc_intervals *intervals)
{
    json_t *rows = json_array();
    for (int64_t i = 0; i < intervals->count; i++) {
        const hc_interval *it = &intervals->all[i];
        json_array_append_new(rows, json_pack("{s:f, s:I, s:f, s:f}", "start_seconds",
                                              hc_seconds(i * intervals->length), "messages",
                                              (json_int_t)it->messages, "channel_wait_seconds",
                                              it->channel_wait_seconds, "own_port_wait_seconds",
                                              it->own_port_wait_seconds));
    }
    return rows;
}

static void set_network(json_t *stats, const hc_topology *topology, const hc_machine *machine)
{
    json_object_set_new(stats, "topology", json_string(hc_topology_names[topology->kind]));
    json_object_set_new(stats, "switching", json_string(hc_switching_names[machine->switching]));
    if (topology->shape.rows) {
        set_count(stats, "rows", topology->shape.rows);
        set_count(stats, "columns", topology->shape.columns);
    }
}

static json_t *stats_of(const hc_result *result, const hc_profile *profile)
{
    const hc_node_result *host = hc_result_host(result);
    json_t *rows = json_array();
    for (int32_t node = 0; node < result->nodes; node++) {
        json_array_append_new(rows, row_of(&result->rows[node].account, node));
    }
    json_t *stats = json_object();
    set_count(stats, "version", FORMAT_VERSION);
    set_count(stats, "model_revision", HC_MODEL_REVISION);
    set_count(stats, "status", result->status);
    set_seconds(stats, "virtual_seconds", result->end);
    set_count(stats, "messages", result->total.messages_sent);
    set_count(stats, "bytes", result->total.bytes_sent);
    set_count(stats, "dropped", result->total.dropped);
    json_object_set_new(stats, "channel_wait_seconds", json_real(result->channel_wait_seconds));
    json_object_set_new(stats, "own_port_wait_seconds", json_real(result->own_port_wait_seconds));
    set_network(stats, &result->topology, hc_profile_machine(profile));
    json_object_set_new(stats, "profile", profile_of(profile));
    json_object_set_new(stats, "nodes", rows);
    if (host && host->account.started) {
        json_object_set_new(stats, "host", row_of(&host->account, result->nodes));
    }
    if (result->intervals.all) {
        json_object_set_new(stats, "intervals", intervals_of(&result->intervals));
    }
    return stats;
}

bool hc_stats_write(const hc_result *result, const hc_profile *profile, const char *path)
{
    hc_result_file file;
    if (!hc_result_file_open(&file, path)) {
        return false;
    }
    json_t *stats = stats_of(result, profile);
    json_dumpf(stats, file.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    fputc('\n', file.stream);
    json_decref(stats);
    return hc_result_file_close(&file);
}
