#include "apps/nxlab/gossip/picture.h"

#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/bound.h"
#include "apps/nxlab/gossip/steps.h"

#define CALM "#0072B2"
#define CONTENDED "#D55E00"

enum {
    WIDTH = 800,
    HEADING = 48,
    MARGIN = 18,
    LEAST_PANEL = 200,
    MAX_PANELS = 8,
    MOST_NUMBERED = 64
};

typedef struct {
    double x;
    double y;
} point;

typedef struct {
    const hc_timeline *timeline;
    FILE *stream;
    int *steps;
    int step_count;
    int routers;
    int columns; /* 0 for a circle */
    double pitch;
    double radius; /* of a node */
    point size;    /* of a panel's machine */
} picture;

typedef struct {
    int messages;
    bool contended;
} use;

/* A cube has its low dimensions along the rows, and its high ones down the columns. */
static void lay_out(picture *self)
{
    const hc_topology *topology = &self->timeline->topology;
    int dimension = lab_gossip_dimension(self->timeline->nodes);
    bool is_cube = topology->kind == HC_HYPERCUBE;
    self->routers = is_cube ? 1 << dimension : topology->routers;
    if (topology->kind == HC_RING) {
        double across = fmin(WIDTH / 2.0 - 2 * MARGIN, fmax(120, 7.0 * self->routers));
        self->pitch = fmin(40, M_PI * across / self->routers);
        self->size = (point){across, across};
    } else {
        self->columns = is_cube ? 1 << (dimension + 1) / 2 : topology->shape.columns;
        int rows = self->routers / self->columns;
        double room = self->columns > 16 ? WIDTH : self->columns > 4 ? WIDTH / 2.0 : LEAST_PANEL;
        self->pitch = fmin(44, (room - 2 * MARGIN) / self->columns);
        self->size = (point){self->pitch * self->columns, self->pitch * rows};
    }
    self->radius = self->pitch / (self->routers <= MOST_NUMBERED ? 4.6 : 6);
}

static point place_of(const picture *self, int32_t router)
{
    if (!self->columns) {
        double angle = 2 * M_PI * router / self->routers;
        double half = self->size.x / 2;
        return (point){half + (half - self->radius) * sin(angle),
                       half - (half - self->radius) * cos(angle)};
    }
    int row = router / self->columns;
    return (point){self->pitch * (router % self->columns + 0.5), self->pitch * (row + 0.5)};
}

/* It bends to its left, so the two directions lie apart, and a long one clears the nodes between.
 */
static void draw_channel(const picture *self, hc_step step, use used)
{
    point from = place_of(self, step.router);
    point to = place_of(self, hc_neighbour(&self->timeline->topology, step.router, step.channel));
    double length = hypot(to.x - from.x, to.y - from.y);
    double bend =
        self->pitch * (length < 1.5 * self->pitch ? 0.25 : 0.6 + length / self->pitch / 16);
    point control = {(from.x + to.x) / 2 + bend * (to.y - from.y) / length,
                     (from.y + to.y) / 2 - bend * (to.x - from.x) / length};
    double short_by = self->radius / hypot(to.x - control.x, to.y - control.y);
    fprintf(self->stream,
            "<path d='M%.1f %.1fQ%.1f %.1f %.1f %.1f' stroke='%s' stroke-width='%.2f' "
            "marker-end='url(#%s)'/>",
            from.x, from.y, control.x, control.y, to.x + (control.x - to.x) * short_by,
            to.y + (control.y - to.y) * short_by, used.contended ? CONTENDED : CALM,
            self->pitch / 40 * (1 + used.contended + fmin(2, log2(fmax(1, used.messages)) / 2)),
            used.contended ? "contended" : "calm");
}

static void draw_machine(const picture *self, const use *uses)
{
    fputs("<g fill='none'>", self->stream);
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t number = 0; number < self->routers * HC_CHANNELS_EACH; number++) {
            hc_step step = hc_channel_step(number);
            use used = uses[number];
            if (step.channel < HC_PORT_OUT &&
                (pass ? used.contended : used.messages && !used.contended)) {
                draw_channel(self, step, used);
            }
        }
    }
    fprintf(self->stream, "</g><g font-size='%.1f' text-anchor='middle'>", 1.1 * self->radius);
    for (int32_t router = 0; router < self->routers; router++) {
        point at = place_of(self, router);
        bool contended = uses[hc_channel_number((hc_step){router, HC_PORT_IN})].contended;
        bool is_node = router < self->timeline->nodes;
        fprintf(self->stream, "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s' stroke='#777'/>",
                at.x, at.y, is_node ? self->radius : self->radius / 3,
                contended ? "#F3B48A" : "white");
        if (is_node && self->routers <= MOST_NUMBERED && self->radius > 6) {
            fprintf(self->stream, "<text x='%.1f' y='%.1f'>%d</text>", at.x,
                    at.y + 0.4 * self->radius, router);
        }
    }
    fputs("</g>", self->stream);
}

/* Returns how long the message waited. */
static int64_t note_uses(const hc_timeline *timeline, const hc_timeline_message *message, use *uses)
{
    for (hc_step step = hc_route_first(message->relay); step.channel != HC_PORT_IN;) {
        step = hc_route_next(&timeline->topology, step, message->to);
        uses[hc_channel_number(step)].messages++;
    }
    int64_t waited = 0;
    for (uint32_t i = 0; i < message->wait_count; i++) {
        const hc_timeline_wait *wait = &timeline->waits[message->first_wait + i];
        if (hc_channel_step(wait->channel).channel != HC_PORT_OUT) {
            uses[wait->channel].contended = true;
            waited += wait->end - wait->begin;
        }
    }
    return waited;
}

static void draw_step(const picture *self, int step, point corner)
{
    const hc_timeline *timeline = self->timeline;
    use *uses = hc_allocate(HC_CHANNELS, sizeof *uses);
    double count = 0;
    double bytes = 0;
    int64_t waited = 0;
    int64_t last = 0;
    for (size_t i = 0; i < timeline->message_count; i++) {
        const hc_timeline_message *it = &timeline->messages[i];
        if (self->steps[i] == step) {
            count++;
            bytes += it->bytes;
            waited = hc_later(waited, note_uses(timeline, it, uses));
            last = it->arrived;
        }
    }
    fprintf(
        self->stream,
        "<g transform='translate(%.0f %.0f)'><text y='14'><tspan font-weight='bold'>Step %d of %d"
        "</tspan>, until %s</text><text y='28'>%.0f &#215; %.0f bytes</text>",
        corner.x + MARGIN, corner.y, step, self->step_count, lab_seconds_text(1e-9 * (double)last),
        count, bytes / count);
    if (waited) {
        fprintf(self->stream, "<text y='42' fill='#A84900'>longest wait %s</text>",
                lab_seconds_text(1e-9 * (double)waited));
    }
    fprintf(self->stream, "<g transform='translate(0 %d)'>", HEADING);
    draw_machine(self, uses);
    fputs("</g></g>", self->stream);
    free(uses);
}

static void define_arrow(const picture *self, const char *name, const char *colour)
{
    fprintf(self->stream,
            "<marker id='%s' viewBox='0 0 6 6' refX='6' refY='3' markerUnits='userSpaceOnUse' "
            "markerWidth='%.1f' markerHeight='%.1f' orient='auto'><path d='M0 0L6 3L0 6z' "
            "fill='%s'/></marker>",
            name, self->pitch / 7, self->pitch / 7, colour);
}

/* With too many steps, the last panel skips to the last of them. */
void lab_gossip_draw_steps(const hc_timeline *timeline, FILE *stream)
{
    picture self = {.timeline = timeline, .stream = stream};
    self.steps = lab_gossip_find_steps(timeline, &self.step_count);
    lay_out(&self);
    point panel = {fmax(LEAST_PANEL, self.size.x + 2 * MARGIN), self.size.y + HEADING + MARGIN};
    int across = (int)fmax(1, WIDTH / panel.x + 0.01);
    int panels = self.step_count < MAX_PANELS ? self.step_count : MAX_PANELS;
    int down = panels ? (panels + across - 1) / across : 1;
    fprintf(
        stream,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%.0f' viewBox='0 0 %d %.0f' "
        "font-family='Helvetica,Arial,sans-serif' font-size='11'>"
        "<rect width='100%%' height='100%%' fill='white'/>",
        WIDTH, down * panel.y, WIDTH, down * panel.y);
    define_arrow(&self, "calm", CALM);
    define_arrow(&self, "contended", CONTENDED);
    for (int i = 0; i < panels; i++) {
        int row = i / across;
        draw_step(&self, i + 1 < panels ? i + 1 : self.step_count,
                  (point){i % across * panel.x, row * panel.y});
    }
    fputs("</svg>\n", stream);
    free(self.steps);
}
