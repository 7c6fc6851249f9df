/* A ring that gets every byte right when it is timed, with a choice of carelessness. */
#include <cube.h>
#include <gossip.h>

enum {
    NONE,
    NEVER_WAITS,
    IGNORES,
    READS_EARLY,
    REUSES,
    MERGES /* which is no fault */
};

static void run(const gossip_round *round)
{
    long fault = round->parameters[0];
    long nodes = round->nodes;
    long next = (round->me + 1) % nodes;
    for (long step = 1, held = round->me; step < nodes; step++) {
        long coming = (held + nodes - 1) % nodes;
        long received =
            irecv(round->type + step, gossip_piece(round, coming), round->lengths[coming]);
        long sent =
            isend(round->type + step, gossip_piece(round, held), round->lengths[held], next, 0);
        if (fault == READS_EARLY) {
            gsync();
            gossip_arrived(round, coming, 1);
        }
        *(unsigned char *)gossip_piece(round, held) ^= fault == REUSES;
        msgwait(fault == MERGES ? msgmerge(received, sent) : received);
        if (fault == IGNORES) {
            msgignore(sent);
        } else if (fault != NEVER_WAITS && fault != MERGES) {
            msgwait(sent);
        }
        *(unsigned char *)gossip_piece(round, held) ^= fault == REUSES;
        held = coming;
    }
    gossip_arrived(round, fault == READS_EARLY ? round->me : 0, fault == READS_EARLY ? 1 : nodes);
}

/* One flop for each byte. */
void gossip_own_work(const char *pieces, long bytes)
{
    static double sum;
    for (long i = 0; i < bytes; i++) {
        sum += pieces[i];
    }
}

const gossip_strategy gossip_own_strategy = {
    .name = "careless", .run = run, .parameters = {{"fault", NONE, NONE, MERGES}}};
