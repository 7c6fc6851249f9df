/* What happened in a run, in sentences: how it ended, its traffic, and what went astray. */
#ifndef LAB_STORY_H
#define LAB_STORY_H

#include "apps/nxlab/report/tally.h"

enum {
    LAB_MAX_REMARKS = HC_FATES + 9
};

typedef struct {
    char *claim;
    char *detail;
    const hc_timeline_message *example; /* of messages that went astray; or null */
    int64_t begin; /* a stretch of the run that it speaks of, if `end` is not 0 */
    int64_t end;
} lab_remark;

typedef struct {
    char *warning; /* of a run that did not end well; otherwise null */
    lab_remark remarks[LAB_MAX_REMARKS];
    size_t count;
} lab_story;

lab_story lab_story_tell(const lab_tally *tally);
void lab_story_release(lab_story *self);

#endif
