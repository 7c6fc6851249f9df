/* The server's view of its workers: who is there, which blocks each holds, and what it was last
 * sent. Every call and assignment goes out from here. */
#ifndef ADAPTIVE_CREW_H
#define ADAPTIVE_CREW_H

#include "kernels/adaptive/protocol.h"

typedef struct {
    adaptive_presence presence;
    bool disturbed;      /* an event named it while it was busy */
    uint64_t stamp;      /* of the call or assignment that it has yet to answer, or 0 */
    uint64_t *versions;  /* of its copies; a belief, which the worker checks */
    adaptive_unit *unit; /* while busy; not owned */
    void *message;       /* its assignment, until the send is known to be over */
    long message_id;
    int32_t idle_place;
    double due_at; /* when to ask again */
} adaptive_member;

typedef struct {
    const adaptive_application *application;
    bool naive;
    bool reliable; /* no message is ever lost, so the server need not watch the clock */
    uint64_t last_stamp;
    uint64_t *versions;       /* of the server's blocks */
    adaptive_member *members; /* by node */
    int32_t node_count;
    int32_t *idle; /* the latest to fall idle comes last */
    int32_t idle_count;
    int32_t busy_count;
    double slowest_unit;  /* seconds from an assignment to its result */
    double quickest_call; /* and from a call to its answer; or 0 */
    double due_at;        /* no member is due before this */
} adaptive_crew;

/* Every worker starts away. False means no memory; destroy it even then. */
bool adaptive_crew_init(adaptive_crew *self, const adaptive_application *application,
                        const adaptive_options *options);
void adaptive_crew_destroy(adaptive_crew *self);

/* Counts the worker as away, with no copies, until it answers. Drops any unit it had. */
void adaptive_crew_call(adaptive_crew *self, int32_t worker);

/* Counts the worker as idle. Drops any unit it had. */
void adaptive_crew_rest(adaptive_crew *self, int32_t worker);

/* Sends the unit to unit->worker, which is idle. Returns the bytes sent, or 0 for no memory. */
size_t adaptive_crew_assign(adaptive_crew *self, adaptive_unit *unit);

/* Stores the blocks that follow `result`, the worker's answer. Returns their size. */
size_t adaptive_crew_collect(adaptive_crew *self, int32_t worker, const adaptive_result *result);

/* An answer with that stamp has just come. */
void adaptive_crew_time_result(adaptive_crew *self, uint64_t stamp);
void adaptive_crew_time_call(adaptive_crew *self, uint64_t stamp);

/* Asks again of each worker whose answer is overdue. Returns the seconds until it next may. */
double adaptive_crew_remind(adaptive_crew *self);

void adaptive_crew_touch(adaptive_crew *self, int32_t block);
bool adaptive_crew_holds(const adaptive_crew *self, int32_t worker, int32_t block);

#endif
