/* The Fortran bindings, which docs/detection.md and termination.md list. All are subroutines, so
 * that they need no declarations. An object is an INTEGER handle. As with an NX call, an error ends
 * the node. */
#include <cube.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "detect/detect.h"
#include "detect/detect_tokens.h"
#include "detect/detect_truth.h"

/* Only Fortran calls these, so each is declared where it is defined. */
#define SUBROUTINE(name, ...)                                                                      \
    void name##_(__VA_ARGS__);                                                                     \
    void name##_(__VA_ARGS__)

enum {
    MOST_HANDLES = 16
};

/* A handle is a place in one of these, from 1. */
typedef void *table[MOST_HANDLES + 1];
static table detectors, token_sets, truths;

static _Noreturn void fail(const char *cause)
{
    fprintf(stderr, "node %ld: detect: %s\n", mynode(), cause);
    exit(EXIT_FAILURE);
}

static int32_t free_handle(table objects)
{
    for (int32_t handle = 1; handle <= MOST_HANDLES; handle++) {
        if (!objects[handle]) {
            return handle;
        }
    }
    fail("16 handles of one kind are in use; destroy some");
}

static void *created(void *object)
{
    if (!object) {
        fail(errno == EINVAL ? "an argument of a create call is out of range" : "no memory");
    }
    return object;
}

static void *find(table objects, const int32_t *handle)
{
    if (*handle < 1 || *handle > MOST_HANDLES || !objects[*handle]) {
        fail("a call's first argument is not a handle from the matching create call");
    }
    return objects[*handle];
}

static void *release(table objects, int32_t *handle)
{
    void *object = find(objects, handle);
    objects[*handle] = NULL;
    *handle = 0;
    return object;
}

/* The place of a blank-padded name among `names`. */
static int choose(const char *name, size_t length, const char *const *names, const char *otherwise)
{
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    for (int i = 0; names[i]; i++) {
        if (strlen(names[i]) == length && strncasecmp(name, names[i], length) == 0) {
            return i;
        }
    }
    fail(otherwise);
}

SUBROUTINE(detect_create_tree, int32_t *handle, const char *protocol,
           const int32_t *quiet_iterations, const double *wait_seconds, const double *delay_seconds,
           const int *parents, size_t protocol_length)
{
    *handle = free_handle(detectors);
    detect_options options = detect_defaults();
    options.protocol = (detect_protocol)choose(
        protocol, protocol_length, detect_protocol_names,
        "the protocol must be practical, theoretical, centralized, forwarded or synchronous");
    options.quiet_iterations = *quiet_iterations;
    options.wait_seconds = *wait_seconds;
    options.delay_seconds = *delay_seconds;
    options.parents = parents;
    options.message_type += 2 * (*handle - 1);
    detectors[*handle] = created(detect_create(&options));
}

SUBROUTINE(detect_create, int32_t *handle, const char *protocol, const int32_t *quiet_iterations,
           const double *wait_seconds, size_t protocol_length)
{
    detect_create_tree_(handle, protocol, quiet_iterations, wait_seconds, &(double){0}, NULL,
                        protocol_length);
}

SUBROUTINE(detect_step, const int32_t *handle, const int32_t *quiet, int32_t *stop)
{
    *stop = detect_step(find(detectors, handle), *quiet != 0);
}

SUBROUTINE(detect_messages, const int32_t *handle, int32_t *count)
{
    *count = (int32_t)detect_messages(find(detectors, handle));
}

SUBROUTINE(detect_destroy, int32_t *handle)
{
    detect_destroy(release(detectors, handle));
}

SUBROUTINE(detect_tokens_create, int32_t *handle, const char *rule, const int32_t *diameter,
           int32_t *capacity, size_t rule_length)
{
    int chosen =
        choose(rule, rule_length, detect_rule_names, "the rule must be window or published");
    *handle = free_handle(token_sets);
    token_sets[*handle] = created(
        detect_tokens_create((detect_rule)chosen, (int)mynode(), (int)numnodes(), *diameter));
    *capacity = (int32_t)detect_tokens_capacity(token_sets[*handle]);
}

SUBROUTINE(detect_tokens_write, const int32_t *handle, void *token, int32_t *bytes)
{
    *bytes = (int32_t)detect_tokens_write(find(token_sets, handle), token);
}

SUBROUTINE(detect_tokens_read, const int32_t *handle, const void *token)
{
    detect_tokens_read(find(token_sets, handle), token);
}

SUBROUTINE(detect_tokens_step, const int32_t *handle, const int32_t *converged, int32_t *stop)
{
    *stop = detect_tokens_step(find(token_sets, handle), *converged != 0);
}

SUBROUTINE(detect_tokens_diameter, const int32_t *handle, int32_t *diameter)
{
    *diameter = detect_tokens_diameter(find(token_sets, handle));
}

SUBROUTINE(detect_tokens_destroy, int32_t *handle)
{
    detect_tokens_destroy(release(token_sets, handle));
}

SUBROUTINE(detect_truth_create, int32_t *handle)
{
    *handle = free_handle(truths);
    truths[*handle] = created(detect_truth_create());
}

SUBROUTINE(detect_truth_note, const int32_t *handle, const int32_t *quiet)
{
    detect_truth_note(find(truths, handle), *quiet != 0);
}

SUBROUTINE(detect_truth_stop, const int32_t *handle)
{
    detect_truth_stop(find(truths, handle));
}

SUBROUTINE(detect_truth_judge, const int32_t *handle, int32_t *detections,
           int32_t *false_detections, double *delay_seconds)
{
    detect_verdict verdict;
    if (!detect_truth_judge(find(truths, handle), &verdict)) {
        fail("no memory for the record of the nodes' states");
    }
    *detections = (int32_t)verdict.detections;
    *false_detections = (int32_t)verdict.false_detections;
    *delay_seconds = verdict.delay_seconds;
}

SUBROUTINE(detect_truth_destroy, int32_t *handle)
{
    detect_truth_destroy(release(truths, handle));
}
