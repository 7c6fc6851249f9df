/* A token has up to three parts.
 *
 * The counter is the published state: 0 on a node that has not converged, and otherwise one more
 * than the least among its own and its predecessors'. It passes D only if all had converged D
 * steps before, but a relapse resets it on near nodes while far ones go on to stop.
 *
 * The window has a bit for each recent step, newest first: whether every node heard from had
 * converged in it. A bit that is D steps old has heard from all, so all nodes read the same there.
 *
 * The search finds D. A node passes on the names that it has just heard for the first time, so
 * those at distance k arrive in step k, and the last to arrive gives the node's own distance. The
 * label is the largest such distance heard of. While it is short of D it is at least the step less
 * the node's own distance, so a label that has fallen behind that is D. (The paper's Theorem 3
 * accepts a label earlier, and sometimes a wrong one.) */
#include "detect/detect_tokens.h"

#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The names follow it, and then the window. */
typedef struct {
    uint16_t counter;
    uint16_t label;
    uint16_t name_count;
    uint16_t window_bits;
} header;

struct detect_tokens {
    detect_rule rule;
    int nodes;
    int diameter;
    bool searched; /* the diameter was not given */
    long steps;

    int counter;

    unsigned char *window;
    int window_bytes;
    bool agreed; /* all nodes are known to have been converged in one step */

    bool *heard;     /* by node */
    uint16_t *names; /* in the order heard */
    int name_count;
    int first_fresh; /* the names from here to `last_step_count` go out in the next token */
    int last_step_count;
    int own_distance;
    int label;
};

static int bytes_for(int bits)
{
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

static void hear(detect_tokens *self, uint16_t name)
{
    if (name < self->nodes && !self->heard[name]) {
        self->heard[name] = true;
        self->names[self->name_count++] = name;
    }
}

detect_tokens *detect_tokens_create(detect_rule rule, int node, int nodes, int diameter)
{
    if ((rule != DETECT_WINDOW && rule != DETECT_PUBLISHED) || node < 0 || node >= nodes ||
        nodes > DETECT_TOKENS_MOST_NODES || diameter < DETECT_FIND_DIAMETER ||
        diameter > DETECT_TOKENS_MOST_NODES) {
        errno = EINVAL;
        return NULL;
    }
    detect_tokens *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    bool searched = diameter == DETECT_FIND_DIAMETER;
    *self =
        (detect_tokens){.rule = rule, .nodes = nodes, .diameter = diameter, .searched = searched};
    /* A search is over by step 2 D + 1, and D is less than the number of nodes. */
    self->window_bytes = bytes_for(searched ? 2 * nodes : diameter + 1);
    self->window = calloc((size_t)self->window_bytes, 1);
    self->heard = calloc(searched ? (size_t)nodes : 1, sizeof *self->heard);
    self->names = calloc(searched ? (size_t)nodes : 1, sizeof *self->names);
    if (!self->window || !self->heard || !self->names) {
        detect_tokens_destroy(self);
        errno = ENOMEM;
        return NULL;
    }
    if (searched) {
        hear(self, (uint16_t)node);
        self->last_step_count = 1;
    }
    return self;
}

size_t detect_tokens_capacity(const detect_tokens *self)
{
    size_t names = self->searched ? (size_t)self->nodes : 0;
    return sizeof(header) + names * sizeof *self->names + (size_t)self->window_bytes;
}

/* How many bits of the window another node may still need. */
static int open_bits(const detect_tokens *self)
{
    if (self->rule != DETECT_WINDOW) {
        return 0;
    }
    return self->diameter < 0 ? (int)self->steps : self->diameter;
}

size_t detect_tokens_write(const detect_tokens *self, void *token)
{
    header head = {(uint16_t)self->counter, (uint16_t)self->label,
                   (uint16_t)(self->last_step_count - self->first_fresh),
                   (uint16_t)open_bits(self)};
    size_t name_bytes = head.name_count * sizeof *self->names;
    size_t window_bytes = (size_t)bytes_for(head.window_bits);
    unsigned char *bytes = token;
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, self->names + self->first_fresh, name_bytes);
    memcpy(bytes + sizeof head + name_bytes, self->window, window_bytes);
    return sizeof head + name_bytes + window_bytes;
}

void detect_tokens_read(detect_tokens *self, const void *token)
{
    header head;
    memcpy(&head, token, sizeof head);
    const unsigned char *bytes = (const unsigned char *)token + sizeof head;
    if (head.counter < self->counter) {
        self->counter = head.counter;
    }
    if (head.label > self->label) {
        self->label = head.label;
    }
    for (int i = 0; self->searched && i < head.name_count; i++) {
        uint16_t name = 0;
        memcpy(&name, bytes, sizeof name);
        bytes += sizeof name;
        hear(self, name);
    }
    /* The spare bits of the last byte are the sender's older verdicts, and as true as the rest. */
    for (int i = 0; i < bytes_for(head.window_bits) && i < self->window_bytes; i++) {
        self->window[i] &= bytes[i];
    }
}

static void advance_search(detect_tokens *self)
{
    self->first_fresh = self->last_step_count;
    self->last_step_count = self->name_count;
    if (self->name_count > self->first_fresh) {
        self->own_distance = (int)self->steps;
    }
    if (self->own_distance > self->label) {
        self->label = self->own_distance;
    }
    if (self->steps > self->label + self->own_distance) {
        self->diameter = self->label;
    }
}

static void advance_window(detect_tokens *self, bool converged)
{
    unsigned carry = converged;
    for (int i = 0; i < self->window_bytes; i++) {
        carry |= (unsigned)self->window[i] << 1;
        self->window[i] = (unsigned char)carry;
        carry >>= CHAR_BIT;
    }
}

/* Whether a bit aged from `youngest` to `oldest` steps is set. */
static bool window_has(const detect_tokens *self, int youngest, int oldest)
{
    for (int age = youngest; age <= oldest; age++) {
        if (self->window[age / CHAR_BIT] >> (age % CHAR_BIT) & 1) {
            return true;
        }
    }
    return false;
}

bool detect_tokens_step(detect_tokens *self, bool converged)
{
    self->steps++;
    self->counter = converged ? self->counter + 1 : 0;
    bool searching = self->diameter < 0;
    if (searching) {
        advance_search(self);
    }
    if (self->rule == DETECT_WINDOW) {
        advance_window(self, converged);
    }
    int diameter = self->diameter;
    if (diameter < 0) {
        return false;
    }
    if (self->rule == DETECT_PUBLISHED) {
        self->agreed = self->counter > diameter;
    } else if (!self->agreed) {
        self->agreed = window_has(self, diameter, searching ? (int)self->steps - 1 : diameter);
    }
    /* Nodes finish the search in different steps, but all by this one. */
    return self->agreed && (!self->searched || self->steps > 2 * diameter);
}

int detect_tokens_diameter(const detect_tokens *self)
{
    return self->diameter;
}

void detect_tokens_destroy(detect_tokens *self)
{
    if (self) {
        free(self->window);
        free(self->heard);
        free(self->names);
        free(self);
    }
}
