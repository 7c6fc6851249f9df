/* A hard case for a convergence detector, which `nxlab detect` runs.
 *
 * The nodes form a ring, and each unknown must equal a constant of its own plus a small share of
 * the two neighbours' means. The solver has too much momentum, so each node's residual swings
 * through zero at a period of its own while it dies away. For a long time every node is quiet now
 * and then, but seldom all at once. */
#include <cube.h>
#include <math.h>
#include <stdint.h>

#include "detect/trial.h"
#include "hypercube/support/random.h"

enum {
    UNKNOWNS = 256,
    LEFT = 0,
    RIGHT = 1
};

/* A swing loses a fiftieth of its size in an iteration, and takes from 20 to 44 of them. */
static const double MOMENTUM = 0.96;
static const double LEAST_GAIN = 0.02;
static const double MOST_GAIN = 0.1;

/* A node amplifies its neighbours' swings at most tenfold, so this converges under any delays. */
static const double COUPLING = 0.02;

typedef struct {
    double mean;
    int32_t side; /* on which the sender lies, seen from the receiver */
    int32_t serial;
} news;

typedef struct {
    double constant[UNKNOWNS];
    double x[UNKNOWNS];
    double velocity[UNKNOWNS];
    double gain;
    double mean;
    int32_t serial;
    news heard[2];
} solver;

static void start(solver *self, hc_random *random)
{
    self->gain = LEAST_GAIN + (MOST_GAIN - LEAST_GAIN) * hc_random_real(random);
    for (int i = 0; i < UNKNOWNS; i++) {
        self->constant[i] += hc_random_real(random);
    }
}

static void tell_neighbours(solver *self, long type)
{
    long nodes = numnodes();
    self->serial++;
    csend(type, &(news){self->mean, LEFT, self->serial}, sizeof(news), (mynode() + 1) % nodes, 0);
    csend(type, &(news){self->mean, RIGHT, self->serial}, sizeof(news),
          (mynode() + nodes - 1) % nodes, 0);
}

static void hear(solver *self, long type)
{
    news message;
    crecv(type, &message, sizeof message);
    if (message.serial > self->heard[message.side].serial) {
        self->heard[message.side] = message;
    }
}

static void hear_pending(solver *self)
{
    while (iprobe(DETECT_TRIAL_DATA)) {
        hear(self, DETECT_TRIAL_DATA);
    }
}

static double pull(const solver *self)
{
    return COUPLING * (self->heard[LEFT].mean + self->heard[RIGHT].mean) / 2;
}

static double residual(const solver *self)
{
    double outside = pull(self);
    double largest = 0;
    for (int i = 0; i < UNKNOWNS; i++) {
        double size = fabs(self->constant[i] + outside - self->x[i]);
        largest = size > largest ? size : largest;
    }
    return largest;
}

static void iterate(solver *self)
{
    double outside = pull(self);
    double sum = 0;
    for (int i = 0; i < UNKNOWNS; i++) {
        double shortfall = self->constant[i] + outside - self->x[i];
        self->velocity[i] = MOMENTUM * self->velocity[i] + self->gain * shortfall;
        self->x[i] += self->velocity[i];
        sum += self->x[i];
    }
    self->mean = sum / UNKNOWNS;
}

static void solve(solver *self, detect_trial *trial, double tolerance)
{
    do {
        hear_pending(self);
        iterate(self);
        tell_neighbours(self, DETECT_TRIAL_DATA);
    } while (!detect_trial_step(trial, residual(self) < tolerance));
}

int main(int argc, char **argv)
{
    detect_trial trial = detect_trial_defaults();
    double tolerance = 0.01;
    long problem = 1;
    long rounds = 1;
    const program_option options[] = {
        DETECT_TRIAL_OPTIONS(trial),
        {"tolerance", "X", "a residual under this is quiet", .real = &tolerance, .least = 1e-9,
         .most = 1},
        {"problem", "SEED", "picks the equations and each node's period", .integer = &problem,
         .least = 0, .most = 2e9},
        {"rounds", "N", "solve this many problems in turn with one detector", .integer = &rounds,
         .least = 1, .most = 1e3},
        {0}};
    program_parse(
        &(program_command){
            "oscillate", NULL,
            "Solves equations on a ring, asynchronously and with residuals that oscillate,\n"
            "and judges the detector that stops it. Data has message type 1 and may be lost;\n"
            "the detector's messages have type 2.",
            options},
        argc, argv);

    static solver self;
    hc_random random = {(uint64_t)problem << 32 | (uint64_t)mynode()};
    detect_trial_begin(&trial);
    for (long round = 0; round < rounds; round++) {
        start(&self, &random);
        solve(&self, &trial, tolerance);
    }
    tell_neighbours(&self, DETECT_TRIAL_FINAL);
    hear(&self, DETECT_TRIAL_FINAL);
    hear(&self, DETECT_TRIAL_FINAL);
    hear_pending(&self);
    detect_trial_end(&trial, residual(&self));
    return 0;
}
