/* The Pajé format. A node is a container with one state at a time, and a message is a link. */
#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/trace/format.h"
#include "hypercube/trace/put.h"

#define EVENT(name, number, fields) "%EventDef Paje" name " " #number "\n" fields "%EndEventDef\n"
#define FIELD(name, kind) "% " #name " " #kind "\n"
#define TYPE FIELD(Alias, string) FIELD(Type, string)
#define NAME FIELD(Name, string)
#define WHERE FIELD(Time, date) FIELD(Type, string) FIELD(Container, string)
#define VALUE FIELD(Value, string)

/* clang-format off */
static const char HEAD[] =
    EVENT("DefineContainerType", 0, TYPE NAME)
    EVENT("DefineStateType", 1, TYPE NAME)
    EVENT("DefineEventType", 2, TYPE NAME)
    EVENT("DefineLinkType", 3,
          TYPE FIELD(StartContainerType, string) FIELD(EndContainerType, string) NAME)
    EVENT("DefineEntityValue", 4, TYPE NAME FIELD(Color, color))
    EVENT("CreateContainer", 5, WHERE FIELD(Alias, string) NAME)
    EVENT("DestroyContainer", 6, FIELD(Time, date) FIELD(Type, string) NAME)
    EVENT("SetState", 7, WHERE VALUE FIELD(Call, string) FIELD(Source, string))
    EVENT("ResetState", 8, WHERE)
    EVENT("StartLink", 9, WHERE FIELD(StartContainer, string) VALUE FIELD(Key, string))
    EVENT("EndLink", 10, WHERE FIELD(EndContainer, string) VALUE FIELD(Key, string)
          FIELD(MessageType, int) FIELD(Size, int) FIELD(Route, string) FIELD(Waits, string)
          FIELD(Fate, string))
    EVENT("NewEvent", 11, WHERE VALUE)
    "0 C 0 Cube\n"
    "0 N C Node\n"
    "1 A N Activity\n"
    "1 P N Program\n"
    "2 E N Loss\n"
    "2 U N Unreceived\n"
    "2 X N Ending\n"
    "2 S N Script\n"
    "3 M C N N Message\n"
    "4 compute A compute \"0 0.62 0.45\"\n"
    "4 send A send \"0 0.45 0.7\"\n"
    "4 receive A receive \"0.34 0.71 0.91\"\n"
    "4 poll A poll \"0.94 0.89 0.26\"\n"
    "4 system A system \"0.35 0.35 0.35\"\n"
    "4 wait A wait \"0.85 0.85 0.85\"\n"
    "4 handler A handler \"0.8 0.47 0.65\"\n"
    "4 m M message \"0 0 0\"\n"
    "4 dropped E dropped \"0.84 0.37 0\"\n"
    "5 0 C 0 c cube\n";
/* clang-format on */

/* The format has no escapes, and no empty string. */
static char *plain(const char *text)
{
    char *result = hc_format("%s", *text ? text : "-");
    for (char *each = result; *each; each++) {
        *each = (char)(*each == '"' ? '\'' : (unsigned char)*each < ' ' ? '?' : *each);
    }
    return result;
}

static char *spell(int32_t activity, const char *name, const char *place)
{
    char *call = plain(activity == HC_LABEL_COMPUTING ? "" : name);
    char *source = plain(place);
    char *text = activity == HC_LABEL_PROGRAM
                     ? hc_format(" \"%s\" - -\n", call)
                     : hc_format(" %s \"%s\" \"%s\"\n", hc_activity_name(activity), call, source);
    free(source);
    free(call);
    return text;
}

/* A program that ends well needs no event. */
static char *spell_ending(hc_ending ending, int32_t status, const char *how)
{
    char *words = plain(how);
    char *text = hc_format(ending == HC_EXITED && !status ? "" : "\"%s: %s\"\n",
                           hc_ending_names[ending], words);
    free(words);
    return text;
}

static inline char *put_container(char *at, int32_t address)
{
    return put_small(PUT(at, "n"), (uint32_t)address);
}

static char *network(char *at, const hc_topology *topology, hc_switching_kind switching)
{
    at = stpcpy(PUT(at, "# network: "), hc_topology_names[topology->kind]);
    if (topology->shape.rows) {
        at = put_whole(PUT(at, " "), topology->shape.rows);
        at = put_whole(PUT(at, "x"), topology->shape.columns);
    }
    return PUT(stpcpy(PUT(at, ", "), hc_switching_names[switching]), "\n");
}

static char *introduce(char *at, int32_t address)
{
    at = PUT(put_container(PUT(at, "5 0 N c "), address), " \"");
    return PUT(put_node_name(at, address), "\"\n");
}

static char *enter(char *at, int32_t address, const hc_label *label, int64_t time)
{
    if (label->activity != HC_LABEL_PROGRAM) {
        return at;
    }
    at = put_container(PUT(put_seconds(PUT(at, "7 "), time), " P "), address);
    return put_label(at, label);
}

static char *put_event(char *at, const char *type, int32_t address, int64_t time)
{
    return PUT(put_container(stpcpy(put_seconds(PUT(at, "11 "), time), type), address), " ");
}

static char *leave(char *at, int32_t address, const hc_label *label, const hc_label *ending,
                   int64_t begin, int64_t end)
{
    (void)label;
    (void)begin;
    if (!ending) {
        return at;
    }
    at = ending->bytes ? put_label(put_event(at, " X ", address, end), ending) : at;
    at = put_container(PUT(put_seconds(PUT(at, "8 "), end), " A "), address);
    return PUT(put_container(PUT(put_seconds(PUT(at, "\n8 "), end), " P "), address), "\n");
}

static char *span(char *at, int32_t address, const hc_label *label, int64_t begin, int64_t end)
{
    (void)end;
    at = put_container(PUT(put_seconds(PUT(at, "7 "), begin), " A "), address);
    return put_label(at, label);
}

static inline char *put_link(char *at, int32_t address, int64_t id, int64_t time)
{
    return put_whole(PUT(put_container(PUT(put_seconds(at, time), " M c "), address), " m "), id);
}

static char *sent(char *at, const hc_flight *flight, int64_t time)
{
    return PUT(put_link(PUT(at, "9 "), flight->message->send->record.node, flight->id, time), "\n");
}

static char *landed(char *at, const hc_flight *flight, int64_t time)
{
    const hc_message *message = flight->message;
    at = put_link(PUT(at, "10 "), message->transfer.to, flight->id, time);
    at = put_whole(PUT(at, " "), message->send->record.type);
    at = put_whole(PUT(at, " "), message->transfer.bytes);
    at = hc_route_write(flight->topology, PUT(at, " "), message->transfer.from,
                        message->transfer.to);
    at = flight->wait_count ? at : PUT(at, " -");
    for (size_t i = 0; i < flight->wait_count; i++) {
        const hc_flight_delay *wait = &flight->waits[i];
        at = hc_step_write(flight->topology, i ? PUT(at, ";") : PUT(at, " "), wait->step);
        at = put_seconds(PUT(at, "="), wait->end - wait->begin);
    }
    return message->has_data ? PUT(at, " arrived\n") : PUT(at, " undelivered\n");
}

static char *sequel(char *at, const hc_sequel *it)
{
    if (it->fate == HC_FATE_RECEIVED) {
        return at;
    }
    at = put_event(at, it->is_dropped ? " E " : " U ", it->to, hc_nanoseconds(it->time));
    return PUT(stpcpy(at, hc_sequel_name(it)), "\n");
}

static char *notice(char *at, int32_t address, const char *event, int32_t node, int64_t time)
{
    at = stpcpy(PUT(put_event(at, " S ", address, time), "\""), event);
    return PUT(put_whole(PUT(at, " "), node), "\"\n");
}

/* PajeNG drops events that share the time of the last one, so that comes a nanosecond later. */
static char *tail(const hc_trace_summary *summary)
{
    char time[32];
    *put_seconds(time, summary->last + 1) = '\0';
    return hc_format("6 %s C c\n# nxcube trace %d, model revision %d, %s with status %d\n", time,
                     HC_TRACE_VERSION, HC_MODEL_REVISION, summary->outcome, summary->status);
}

const hc_trace_format hc_paje_format = {
    .suffix = ".paje",
    .head = HEAD,
    .spell = spell,
    .spell_ending = spell_ending,
    .network = network,
    .introduce = introduce,
    .enter = enter,
    .leave = leave,
    .span = span,
    .sent = sent,
    .landed = landed,
    .sequel = sequel,
    .notice = notice,
    .tail = tail,
};
