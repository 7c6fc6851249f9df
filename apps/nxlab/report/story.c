#include "apps/nxlab/report/story.h"

#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/support/memory.h"

static lab_remark *add(lab_story *self, char *claim)
{
    self->remarks[self->count] = (lab_remark){claim, .detail = hc_format("%s", "")};
    return &self->remarks[self->count++];
}

static lab_remark *add_count(lab_story *self, double count, const char *noun, const char *fate)
{
    char *claim = lab_count_text(count, noun);
    lab_append(&claim, " %s.", fate);
    return add(self, claim);
}

/* Frees `text`. */
static void say(lab_remark *remark, const char *before, char *text, const char *after)
{
    lab_append(&remark->detail, "%s%s%s", before, text, after);
    free(text);
}

static void tell_of_fate(lab_story *self, const lab_tally *tally, hc_message_fate fate)
{
    const hc_timeline_message *first = &tally->trace->messages[tally->first_of_fate[fate]];
    lab_remark *it = add_count(self, tally->fates[fate], "message", lab_fate_name(fate));
    it->example = first;
    say(it, tally->fates[fate] > 1 ? "The first is " : "It is ",
        first->type < HC_FIRST_SYSTEM_TYPE ? hc_format("type %d", first->type)
                                           : hc_format("part of a global operation"),
        "");
    say(it, " from ", lab_pair_name(first->from, first->to), "");
    say(it, " (", lab_count_text(first->bytes, "byte"), ")");
    say(it, ", sent at ", lab_time_text((double)first->sent), " by ");
    lab_append(&it->detail, "%s.", lab_call_name(tally->trace, first->call));
}

static void tell_of_marks(lab_story *self, const hc_timeline *trace, hc_mark_kind kind,
                          const char *noun, const char *fate)
{
    const hc_timeline_mark *first = NULL;
    double count = 0;
    for (size_t i = 0; i < trace->mark_count; i++) {
        if (trace->marks[i].kind == kind && count++ == 0) {
            first = &trace->marks[i];
        }
    }
    if (first) {
        lab_remark *it = add_count(self, count, noun, fate);
        say(it, count > 1 ? "The first is at " : "It is at ", lab_node_name(first->address), "");
        say(it, ", after ", lab_time_text((double)first->time), ": ");
        lab_append(&it->detail, "%s.", first->text);
    }
}

static void tell_of_host(lab_story *self, const lab_tally *tally)
{
    const hc_timeline *trace = tally->trace;
    const hc_timeline_mark *first = NULL;
    int64_t last = 0;
    double loads = 0;
    for (size_t i = 0; i < trace->mark_count; i++) {
        const hc_timeline_mark *mark = &trace->marks[i];
        if (mark->address != HC_HOST && mark->kind != HC_MARK_SCRIPTED) {
            first = first ? first : mark;
            last = mark->time;
            loads += mark->kind == HC_MARK_LOADED;
        }
    }
    if (!first || !first->time) {
        return;
    }
    char *time = lab_time_text((double)(last - first->time));
    lab_remark *it = add(self, hc_format("The nodes ran for %s of it.", time));
    free(time);
    it->begin = first->time;
    it->end = last;
    lab_append(&it->detail, "The host first loaded %s", first->text);
    say(it, " after ", lab_time_text((double)first->time), ", and started ");
    say(it, "", lab_count_text(loads, "program"), " in all. It sent ");
    say(it, "", lab_count_text(tally->nodes[HC_HOST].messages, "message"), ", and computed for ");
    say(it, "", lab_time_text(lab_tally_work(tally->nodes[HC_HOST].spent)), ".");
}

static void tell_of_pair(lab_story *self, const lab_tally *tally)
{
    const lab_pair *most = tally->pairs;
    for (size_t i = 0; i < tally->pair_count; i++) {
        const lab_pair *pair = &tally->pairs[i];
        if (pair->bytes > most->bytes ||
            (pair->bytes == most->bytes && pair->messages > most->messages)) {
            most = pair;
        }
    }
    double equals = -1;
    for (size_t i = 0; i < tally->pair_count; i++) {
        equals +=
            tally->pairs[i].bytes == most->bytes && tally->pairs[i].messages == most->messages;
    }
    char *name = lab_pair_name(most->from, most->to);
    lab_remark *it = add(self, hc_format("The busiest pair is %s.", name));
    free(name);
    say(it, "It has ", lab_count_text(most->messages, "message"), " of ");
    say(it, "", lab_count_text(most->bytes, "byte"), " in all");
    if (equals > 0) {
        say(it, ", and ties with ", lab_count_text(equals, "other"), "");
    }
    lab_append(&it->detail, ". The longest is sent by %s.",
               lab_call_name(tally->trace, most->call));
}

static void tell_of_channel(lab_story *self, const lab_tally *tally)
{
    int32_t most = 0;
    for (int32_t channel = 0; channel < HC_CHANNELS; channel++) {
        if (hc_channel_step(channel).channel < HC_PORT_OUT &&
            tally->channels[channel].busy > tally->channels[most].busy) {
            most = channel;
        }
    }
    const lab_channel_use *use = &tally->channels[most];
    if (use->busy > 0) {
        char *name = lab_channel_name(tally->trace, most);
        lab_remark *it = add(self, hc_format("No channel is busier than %s.", name));
        free(name);
        lab_append(&it->detail, "It is busy for %.1f%% of the run",
                   lab_tally_percent(tally, use->busy));
        say(it, ", with ", lab_users_text(use), ".");
    }
}

static void tell_of_messages(lab_story *self, const lab_tally *tally)
{
    if (tally->held > 0) {
        lab_append(
            &add_count(self, tally->held, "message", "waited for the receiver")->detail,
            "A long message that finds no room in the buffers waits until its receive is posted.");
    }
    if (tally->in_earlier_shapes > 0) {
        lab_append(&add_count(self, tally->in_earlier_shapes, "message",
                              "crossed the machine in an earlier shape")
                        ->detail,
                   "The channels shown are those of the last shape, so these count only at ports.");
    }
    if (tally->pair_count && tally->trace->status == 0) {
        tell_of_pair(self, tally);
        tell_of_channel(self, tally);
    }
}

static char *warning_of(const hc_timeline *trace)
{
    bool has_failed = strcmp(trace->outcome, "finished") == 0 ||
                      (strcmp(trace->outcome, "deadlocked") == 0 && trace->status <= 2);
    return hc_format("This run did not end well: %s, with status %d. The report covers it as far "
                     "as it went.",
                     has_failed ? "a node failed" : trace->outcome, trace->status);
}

lab_story lab_story_tell(const lab_tally *tally)
{
    const hc_timeline *trace = tally->trace;
    lab_story self = {.warning = trace->status ? warning_of(trace) : NULL};
    tell_of_host(&self, tally);
    tell_of_marks(&self, trace, HC_MARK_FAILED, "program", "failed");
    tell_of_marks(&self, trace, HC_MARK_KILLED, "program", "got killed");
    tell_of_marks(&self, trace, HC_MARK_SCRIPTED, "scripted event", "gave or took a node");
    for (hc_message_fate fate = HC_FATE_UNDELIVERED; fate < HC_FATES; fate++) {
        if (tally->fates[fate] > 0) {
            tell_of_fate(&self, tally, fate);
        }
    }
    tell_of_messages(&self, tally);
    if (trace->version == 1) {
        lab_append(&add(&self, hc_format("This trace is of an earlier release."))->detail,
                   "It does not say how programs ended, or whether messages were received.");
    }
    return self;
}

void lab_story_release(lab_story *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->remarks[i].claim);
        free(self->remarks[i].detail);
    }
    free(self->warning);
    *self = (lab_story){0};
}
