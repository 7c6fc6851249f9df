/* Gossip, or all-gather: each node has a piece, and each ends with every piece. Link -lgossip.
 *
 *     gossip *plan = gossip_create("overlap");
 *     gossip_set_lengths(plan, bytes);
 *     memcpy(all + gossip_offset(plan, mynode()), mine, bytes[mynode()]);
 *     gossip_run(plan, all, NULL, NULL);
 *     gossip_destroy(plan);
 *
 * Every node makes the same calls in the same order. A node that gets no memory, or is given
 * impossible lengths, says so and exits with status 1, as an NX call would. docs/gossip.md
 * describes the strategies, and docs/strategies.md how to write one. */
#ifndef GOSSIP_H
#define GOSSIP_H

#include <stdbool.h>

/* The library uses these ordinary types, and the force types FORCE_TYPE above them. A receive
 * for any type must not be posted while another node may be in gossip_run. */
#define GOSSIP_FIRST_TYPE 900000000L
#define GOSSIP_LAST_TYPE 900999999L

typedef struct gossip gossip;

/* Works on the pieces of nodes first to first + count - 1, which are now in place. Each piece,
 * empty ones and the node's own too, is reported once, in an order that depends on the strategy.
 * The pieces may be read but not changed, since they may still be on their way to other nodes. */
typedef void (*gossip_work)(void *context, long first, long count);

/* A name may set parameters, as in "radix:k=8". Null, on every node, if no strategy has that name
 * and those parameters, or it does not apply to numnodes() nodes. Sends no message. All pieces
 * start empty. */
gossip *gossip_create(const char *strategy);

/* `bytes` has each node's length, the same on all nodes; it is copied. Lengths last until the next
 * call. This is where a schedule is worked out, and where `auto` chooses: its first call times the
 * strategies, which takes as long as some tens of runs. */
void gossip_set_lengths(gossip *self, const long *bytes);

/* Where a node's piece starts: pieces lie end to end in node order. numnodes() gives the total. */
long gossip_offset(const gossip *self, long node);

/* The caller has put its own piece in its place in `all`. `work` may be null. */
void gossip_run(gossip *self, void *all, gossip_work work, void *context);

/* Tolerates null. */
void gossip_destroy(gossip *self);

/* What `auto` estimates by. Times are in seconds. */
typedef struct {
    double short_startup; /* of a message that makes one trip */
    double long_startup;
    double per_byte;
    double per_hop; /* of a one-trip message, after its first */
    long short_limit_bytes;
    bool all_ports;
} gossip_costs;

/* Call these before gossip_set_lengths. The first makes `auto` go by estimates alone and send
 * nothing, which chooses less well. The second tells it how long the callback takes. Other
 * strategies ignore both. */
void gossip_set_costs(gossip *self, const gossip_costs *costs);
void gossip_set_work(gossip *self, double seconds_per_byte);

/* In its race, `auto` stands in for the callback by that time for each byte. That leaves out what
 * each call costs. If `work` does no harm when it is called in vain, the race can call it. */
void gossip_set_rehearsal(gossip *self, gossip_work work, void *context);

/* The strategy that gossip_run uses; for `auto`, its present choice. */
const char *gossip_chosen(const gossip *self);

/* A long message needs its receiver's grant, which can queue behind that node's own data. To avoid
 * that, messages of more bytes than this *pair up*: the receiver posts its receive and says so, and
 * the data follows as a force type. It is the variable NXCUBE_PAIR_ABOVE, which nxrun gives from
 * the profile; or LONG_MAX without it. */
long gossip_pair_above(void);

/* ---- Strategies ---- */

/* How many message types one run may use. */
#define GOSSIP_ROUND_TYPES 400000L

#define GOSSIP_MAX_PARAMETERS 4

/* One run, as a strategy sees it. Node i's piece is all[offsets[i]] to all[offsets[i + 1] - 1]. */
typedef struct {
    long me;
    long nodes;
    char *all;
    const long *offsets; /* nodes + 1 of them */
    const long *lengths;
    long type; /* the first of this run's types; the runs before and after it use others */
    gossip_work work;
    void *context;
    gossip *plan;
    long pair_above;                        /* as gossip_pair_above gives it */
    long root;                              /* of a broadcast: see collective.h */
    long parameters[GOSSIP_MAX_PARAMETERS]; /* in the strategy's order */
} gossip_round;

typedef struct {
    const char *name; /* letters, digits and '_' */
    long usual;
    long least;
    long most;
} gossip_parameter;

typedef struct {
    const char *name;
    const char *summary; /* one line */

    /* Fills in `all`, reports each piece once with gossip_arrived, and leaves no transfer open. */
    void (*run)(const gossip_round *round);
    bool (*applies)(long nodes); /* null means any number */

    /* If not null, takes the place of `run` where the pieces of half the nodes, which is the most
     * that one message need carry, could be long enough to pair up. */
    void (*run_paired)(const gossip_round *round);

    /* If not null, is called whenever the lengths are set. `all` and `type` are not known yet. */
    void (*prepare)(const gossip_round *round);
    gossip_parameter parameters[GOSSIP_MAX_PARAMETERS];
    const char *operation; /* null for a gossip; collective.h has the others */
} gossip_strategy;

/* Strategy i, or null past the last. The user's own comes last. */
const gossip_strategy *gossip_strategy_at(int i);

/* Null if none has that name, and the parameters that it sets. */
const gossip_strategy *gossip_strategy_named(const char *name);

/* Define this in a file linked before -lgossip, and its name works as the others do. */
extern const gossip_strategy gossip_own_strategy;

/* `nxlab gossip --work FILE.c` gives each stretch of pieces that arrives to the file's own. */
void gossip_own_work(const char *pieces, long bytes);

/* For `applies`. */
bool gossip_whole_cube(long nodes);

/* Room that lasts until the run ends or the next call, whichever is first. Its bytes are stale. */
void *gossip_scratch(const gossip_round *round, long bytes);

static inline char *gossip_piece(const gossip_round *round, long node)
{
    return round->all + round->offsets[node];
}

/* The length of the pieces of nodes first to first + count - 1. */
static inline long gossip_bytes(const gossip_round *round, long first, long count)
{
    return round->offsets[first + count] - round->offsets[first];
}

/* Lets the caller work on those pieces. To overlap the work, start the next transfer first. */
static inline void gossip_arrived(const gossip_round *round, long first, long count)
{
    if (round->work && count > 0) {
        round->work(round->context, first, count);
    }
}

/* ---- Schedules ----
 *
 * Many strategies are a list of phases. In each, the nodes form groups, and the members of a group
 * get what each other held before it. Such a strategy's `prepare` calls gossip_schedule, and its
 * `run` is gossip_follow. */

typedef enum {
    GOSSIP_DIRECT, /* each sends to each: in XOR pairs, if `size` is a power of two */
    GOSSIP_SHIFT,  /* each sends to the next, to the one after it, and so on */
    GOSSIP_RING,   /* each passes on to the next what it got last */
    GOSSIP_GRAY,   /* a ring in Gray-code order, if `size` is a power of two */
    GOSSIP_SNAKE   /* the same; but all the nodes of a mesh wind through its rows */
} gossip_method;

/* When data goes as a force type, after a ready message. */
typedef enum {
    GOSSIP_IF_LONG, /* if the mean message is longer than `pair_above` */
    GOSSIP_NEVER,
    GOSSIP_ALWAYS
} gossip_forcing;

#define GOSSIP_MAX_PHASES 16
#define GOSSIP_MAX_SEGMENTS 256
#define GOSSIP_MAX_NOTICE 2

typedef struct {
    gossip_method method;
    long size;     /* of a group; the sizes multiply to the number of nodes */
    long stride;   /* between its members; 0 for the product of the earlier sizes */
    long segments; /* messages into which each transfer is cut; 0 is 1 */
    gossip_forcing forced;
    long notice; /* how many phases early its ready messages are sent */
} gossip_phase;

/* `phases` ends with {0}. Other strides than the usual cost one more message from each node, which
 * first puts the pieces where each phase will find its own side by side. */
void gossip_schedule(const gossip_round *round, const gossip_phase *phases);

/* For `prepare`, in place of a schedule: another strategy of the library is to run. */
void gossip_use(const gossip_round *round, const char *strategy);

void gossip_follow(const gossip_round *round);

/* Makes any plan follow a schedule, until its lengths are next set. */
void gossip_set_schedule(gossip *self, const gossip_phase *phases);

#endif
