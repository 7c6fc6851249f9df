#include "hypercube/profile/profile_keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

/* Each reads one 8-byte member. The bounds keep the cost of the longest message, or of any one
 * call, far from overflow. */
typedef bool value_reader(const char *text, void *member, hc_error *error);

static bool within(bool holds, const char *text, const char *range, hc_error *error)
{
    return holds || hc_error_set(error, "'%.80s' is out of range; it must be %s", text, range);
}

#define TIME_READER(name, parsed, most, range)                                                     \
    static bool name(const char *text, void *member, hc_error *error)                              \
    {                                                                                              \
        return (parsed) && within(*(hc_time *)member <= (most), text, "at most " range, error);    \
    }

TIME_READER(read_time, hc_parse_time(text, 0, member, error), 1000 * HC_SECOND, "1000 s")
TIME_READER(read_price, hc_parse_time(text, 0, member, error), HC_SECOND, "1 s")
TIME_READER(read_delay, hc_parse_time(text, 0, member, error), 10 * HC_MICROSECOND, "10 us")
TIME_READER(read_per_byte, hc_parse_time_per_byte(text, member, error), HC_MILLISECOND,
            "1 ms a byte (1 kB/s)")
TIME_READER(read_per_flop, hc_parse_time_per_flop(text, member, error), HC_MILLISECOND,
            "1 ms a flop (1 kflops)")

static bool read_bytes(const char *text, void *member, hc_error *error)
{
    return hc_parse_bytes(text, member, error);
}

static bool read_cache_size(const char *text, void *member, hc_error *error)
{
    const int64_t *bytes = member;
    return hc_parse_bytes(text, member, error) &&
           within(*bytes % 4096 == 0 && *bytes <= 64 << 10, text,
                  "0, or a multiple of 4 KiB up to 64 KiB", error);
}

static bool read_share(const char *text, void *member, hc_error *error)
{
    double *share = member;
    return hc_parse_ratio(text, share, error) && within(*share <= 1, text, "0 to 1", error);
}

static bool read_speed(const char *text, void *member, hc_error *error)
{
    double *speed = member;
    return hc_parse_ratio(text, speed, error) &&
           within(*speed >= 1e-3 && *speed <= 1e6, text, "0.001 to 1000000", error);
}

static bool read_nodes(const char *text, void *member, hc_error *error)
{
    char *end;
    long nodes = strtol(text, &end, 10);
    *(int64_t *)member = nodes;
    return within(!*end && nodes >= 1 && nodes <= HC_MAX_NODES, text,
                  "a whole number from 1 to 8192", error);
}

static bool read_switch(const char *text, void *member, hc_error *error)
{
    static const char *const WORDS[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};
    int word = hc_parse_choice(text, WORDS);
    if (word < 0) {
        return hc_error_set(error, "'%.80s' is neither yes nor no", text);
    }
    *(int64_t *)member = word % 2;
    return true;
}

static bool read_topology(const char *text, void *member, hc_error *error)
{
    return (*(int64_t *)member = hc_parse_choice(text, hc_topology_names)) >= 0 ||
           hc_error_set(error, "'%.80s' is not hypercube, mesh, torus or ring", text);
}

static bool read_switching(const char *text, void *member, hc_error *error)
{
    return (*(int64_t *)member = hc_parse_choice(text, hc_switching_names)) >= 0 ||
           hc_error_set(error, "'%.80s' is not circuit, wormhole or store_and_forward", text);
}

typedef struct {
    const char *section;
    const char *name;
    value_reader *read;
    size_t offset;
    size_t most_items; /* of a list; 0 for a single value */
} key;

#define AT(member) offsetof(hc_machine, member)
#define NAMED(member, read) #member, read, AT(member), 0
#define LIST(member, read, most) #member, read, AT(member), most
#define OPERATION(name, class) "op_" name, read_price, AT(operation_time[HC_OP_##class]), 0
#define STARTUP(name, class) name "_startup", read_price, AT(blas_startup[HC_BLAS_##class]), 0
#define RATE(name, class) name "_rate", read_per_flop, AT(blas_per_flop[HC_BLAS_##class]), 0

static const key KEYS[] = {
    {"messages", NAMED(alpha_short, read_time)},
    {"messages", NAMED(alpha_long, read_time)},
    {"messages", NAMED(beta, read_per_byte)},
    {"messages", NAMED(hop_short, read_time)},
    {"messages", NAMED(hop_long, read_time)},
    {"messages", "short_limit", read_bytes, AT(short_limit_bytes), 0},
    {"messages", NAMED(send_share, read_share)},
    {"messages", NAMED(receive_share, read_share)},
    {"messages", NAMED(copy_per_byte, read_per_byte)},
    {"messages", "pool", read_bytes, AT(pool_bytes), 0},
    {"network", NAMED(topology, read_topology)},
    {"network", NAMED(switching, read_switching)},
    {"network", NAMED(link_beta, read_per_byte)},
    {"network", NAMED(all_ports, read_switch)},
    {"network", NAMED(handshake_circuits, read_switch)},
    {"network", NAMED(handshake_hold, read_time)},
    {"network", NAMED(paired_globals, read_switch)},
    {"network", NAMED(paired_libraries, read_switch)},
    {"network", NAMED(channel_contention, read_switch)},
    {"network", LIST(dimension_latency, read_time, HC_MAX_DIMENSION)},
    {"network", LIST(dimension_beta, read_per_byte, HC_MAX_DIMENSION)},
    {"network", NAMED(largest_nodes, read_nodes)},
    {"calls", NAMED(post_time, read_time)},
    {"calls", NAMED(poll_time, read_time)},
    {"calls", NAMED(clock_time, read_time)},
    {"calls", NAMED(handler_time, read_time)},
    {"host", NAMED(host_speed, read_speed)},
    {"host", NAMED(host_latency, read_time)},
    {"host", NAMED(host_beta, read_per_byte)},
    {"host", NAMED(load_time, read_time)},
    {"files", NAMED(file_call_time, read_time)},
    {"files", "disk_read", read_per_byte, AT(disk_read_per_byte), 0},
    {"files", "disk_write", read_per_byte, AT(disk_write_per_byte), 0},
    {"node", "memory", read_bytes, AT(memory_bytes), 0},
    {"node", NAMED(speed, read_speed)},
    {"node", LIST(node_speeds, read_speed, HC_MAX_NODE_SPEEDS)},
    {"compiled code", OPERATION("integer", INTEGER)},
    {"compiled code", OPERATION("integer_multiply", INTEGER_MULTIPLY)},
    {"compiled code", OPERATION("integer_divide", INTEGER_DIVIDE)},
    {"compiled code", OPERATION("branch", BRANCH)},
    {"compiled code", OPERATION("call", CALL)},
    {"compiled code", OPERATION("load", LOAD)},
    {"compiled code", OPERATION("store", STORE)},
    {"compiled code", OPERATION("single_add", SINGLE_ADD)},
    {"compiled code", OPERATION("single_multiply", SINGLE_MULTIPLY)},
    {"compiled code", OPERATION("single_divide", SINGLE_DIVIDE)},
    {"compiled code", OPERATION("double_add", DOUBLE_ADD)},
    {"compiled code", OPERATION("double_multiply", DOUBLE_MULTIPLY)},
    {"compiled code", OPERATION("double_divide", DOUBLE_DIVIDE)},
    {"compiled code", OPERATION("convert", CONVERT)},
    {"compiled code", OPERATION("square_root", SQUARE_ROOT)},
    {"compiled code", OPERATION("transcendental", TRANSCENDENTAL)},
    {"compiled code", "op_copy_byte", read_per_byte, AT(operation_time[HC_OP_COPY_BYTE]), 0},
    {"compiled code", OPERATION("library_call", LIBRARY_CALL)},
    {"compiled code", OPERATION("format", FORMAT)},
    {"processor", "cache_size", read_cache_size, AT(cache_bytes), 0},
    {"processor", NAMED(memory_latency, read_delay)},
    {"processor", NAMED(memory_word, read_delay)},
    {"processor", NAMED(memory_page_miss, read_delay)},
    {"processor", NAMED(tlb_miss, read_delay)},
    {"processor", NAMED(pipeline_step, read_delay)},
    {"processor", NAMED(pipeline_startup, read_price)},
    {"libraries", STARTUP("blas1", LEVEL1)},
    {"libraries", RATE("blas1", LEVEL1)},
    {"libraries", STARTUP("blas1_strided", LEVEL1_STRIDED)},
    {"libraries", RATE("blas1_strided", LEVEL1_STRIDED)},
    {"libraries", STARTUP("blas2", LEVEL2)},
    {"libraries", RATE("blas2", LEVEL2)},
    {"libraries", STARTUP("blas3", LEVEL3)},
    {"libraries", RATE("blas3", LEVEL3)},
    {"libraries", STARTUP("lapack", LAPACK)},
    {"libraries", RATE("lapack", LAPACK)},
    {"libraries", NAMED(blas_single_speed, read_speed)},
};

enum {
    KEY_COUNT = sizeof KEYS / sizeof *KEYS,
    MEMBER_BYTES = 8,
    LONGEST_NAME = 40
};

size_t hc_profile_key_count(void)
{
    return KEY_COUNT;
}

const char *hc_profile_key(size_t i)
{
    return KEYS[i].name;
}

const char *hc_profile_key_section(size_t i)
{
    return KEYS[i].section;
}

/* The fewest edits that turn `typed` into `name`. Letters left out count for less than wrong
 * ones, so that "alpha" is nearer to alpha_long than to beta. */
static size_t distance(const char *typed, const char *name)
{
    const size_t missing = 1;
    const size_t wrong = 4;
    size_t length = strlen(name);
    size_t row[LONGEST_NAME + 1] = {0};
    for (size_t j = 0; j <= length; j++) {
        row[j] = j * missing;
    }
    for (; *typed; typed++) {
        int letter = *typed == '-' ? '_' : tolower((unsigned char)*typed);
        size_t diagonal = row[0];
        row[0] += wrong;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (letter == name[j - 1] ? 0 : wrong);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j] + wrong, row[j - 1] + missing));
        }
    }
    return row[length];
}

bool hc_profile_key_find(const char *name, size_t *i, hc_error *error)
{
    for (*i = 0; *i < KEY_COUNT; ++*i) {
        if (strcmp(name, KEYS[*i].name) == 0) {
            return true;
        }
    }
    size_t nearest = SIZE_MAX;
    for (size_t k = 0; k < KEY_COUNT && nearest > 0; k++) {
        size_t edits = distance(name, KEYS[k].name);
        if (edits < nearest) {
            nearest = edits;
            *i = k;
        }
    }
    return nearest == 0 || hc_error_set(error,
                                        "unknown key '%.80s'; did you mean '%s'? "
                                        "(nxrun --show-profile lists all)",
                                        name, KEYS[*i].name);
}

static bool read_list(const key *self, const char *text, hc_machine *machine, hc_error *error)
{
    char *items = (char *)machine + self->offset;
    char *copy = hc_format("%s", text);
    size_t count = 0;
    bool ok = true;
    for (char *rest = copy; ok && rest; count++) {
        const char *item = strsep(&rest, ",");
        ok = count < self->most_items
                 ? self->read(item + strspn(item, " \t"), items + count * MEMBER_BYTES, error)
                 : hc_error_set(error, "the list has more than %zu values", self->most_items);
    }
    free(copy);
    if (self->offset == AT(node_speeds)) {
        machine->node_speed_count = (int64_t)count;
        return ok;
    }
    /* The last value given holds for the higher dimensions. */
    for (; ok && count < self->most_items; count++) {
        memcpy(items + count * MEMBER_BYTES, items + (count - 1) * MEMBER_BYTES, MEMBER_BYTES);
    }
    return ok;
}

bool hc_profile_key_store(size_t i, const char *text, hc_machine *machine, hc_error *error)
{
    const key *self = &KEYS[i];
    hc_machine changed = *machine;
    hc_error cause;
    bool ok = self->most_items ? read_list(self, text, &changed, &cause)
                               : self->read(text, (char *)&changed + self->offset, &cause);
    if (!ok) {
        return hc_error_set(error, "%s: %s", self->name, cause.text);
    }
    *machine = changed;
    return true;
}
