#include "kernels/gauss_jordan/schedule.h"

#include <stdlib.h>

#include "kernels/gauss_jordan/gauss_jordan.h"
#include "kernels/gauss_jordan/units.h"

/* A worker that is further ahead than this many columns of tiles helps the others instead. */
enum {
    MOST_COLUMNS_AHEAD = 8
};

typedef struct {
    int32_t stage;      /* those before it have been applied */
    int32_t unfinished; /* updates of this stage; 0 until its panel is done */
    int32_t waiting_count;
    uint8_t waiting[GAUSS_JORDAN_MAX_BLOCKS]; /* rows not yet handed out */
} column_progress;

typedef struct {
    int32_t panels_done;
    int32_t panels_started;
    int32_t oldest_stage; /* of any column */
    int32_t singular;
    column_progress columns[];
} progress;

/* A waiting update. */
typedef struct {
    int column;
    int place; /* among the waiting rows */
} choice;

/* A worker whose tiles form r rows by c columns reads r + c blocks a stage, so the workers are
 * laid over the tiles as the squarest grid that their number allows. */
static void deal_tiles(gauss_jordan_schedule *self, int worker_count)
{
    int across = 1;
    for (int divisor = 2; divisor * divisor <= worker_count; divisor++) {
        across = worker_count % divisor == 0 ? divisor : across;
    }
    int down = worker_count / across;
    for (int column = 0; worker_count > 0 && column < self->store.side; column++) {
        for (int row = 0; row < self->store.side; row++) {
            self->owners[gauss_jordan_tile(&self->store, row, column)] =
                1 + row % down + column % across * down;
        }
    }
}

bool gauss_jordan_schedule_init(gauss_jordan_schedule *self, double *matrix, int order, int block,
                                int worker_count)
{
    size_t side = (size_t)((order + block - 1) / block);
    self->owners = calloc(side * side, sizeof *self->owners);
    size_t progress_bytes = sizeof(progress) + side * sizeof(column_progress);
    if (!gauss_jordan_store_init(&self->store, matrix, order, block, progress_bytes) ||
        self->owners == NULL) {
        return false;
    }
    deal_tiles(self, worker_count);
    return true;
}

void gauss_jordan_schedule_destroy(gauss_jordan_schedule *self)
{
    gauss_jordan_store_destroy(&self->store);
    free(self->owners);
}

bool gauss_jordan_is_complete(const gauss_jordan_schedule *self)
{
    const progress *state = self->store.progress;
    return state->oldest_stage == self->store.side;
}

/* Getting a unit */

static void describe(const gauss_jordan_store *store, int stage, int row, int column,
                     adaptive_unit *unit)
{
    unit->task[GAUSS_JORDAN_ORDER] = store->order;
    unit->task[GAUSS_JORDAN_BLOCK] = store->block;
    unit->task[GAUSS_JORDAN_STAGE] = stage;
    unit->task[GAUSS_JORDAN_COLUMN] = column;
    unit->task[GAUSS_JORDAN_ROW] = row;
    unit->steps = gauss_jordan_step_count(unit->task);
}

static bool get_panel(const gauss_jordan_store *store, adaptive_unit *unit)
{
    progress *state = store->progress;
    int stage = state->panels_done;
    if (stage == store->side || state->panels_started > stage ||
        state->columns[stage].stage < stage || stage >= state->oldest_stage + GAUSS_JORDAN_WINDOW) {
        return false;
    }
    state->panels_started++;
    describe(store, stage, 0, stage, unit);
    unit->blocks[0] = gauss_jordan_pivots(store);
    for (int row = 0; row < store->side; row++) {
        unit->blocks[1 + row] = gauss_jordan_tile(store, row, stage);
    }
    unit->changed_count = unit->block_count = 1 + store->side;
    return true;
}

/* The columns with waiting updates, most urgent first: the next panel's, since everything later
 * waits for that, and then by stage. Returns how many. */
static int list_urgent_columns(const gauss_jordan_store *store, int *columns)
{
    const progress *state = store->progress;
    int next_panel = state->panels_done;
    int count = 0;
    if (next_panel < store->side && state->columns[next_panel].waiting_count > 0) {
        columns[count++] = next_panel;
    }
    for (int stage = state->oldest_stage; stage < state->panels_done; stage++) {
        int column = next_panel;
        for (int i = 0; i < store->side && count < MOST_COLUMNS_AHEAD; i++, column++) {
            column = column == store->side ? 0 : column;
            const column_progress *candidate = &state->columns[column];
            if (candidate->stage == stage && candidate->waiting_count > 0 && column != next_panel) {
                columns[count++] = column;
            }
        }
    }
    return count;
}

/* Finds an update whose owner is idle, and names that worker; or one whose owner has left. */
static bool find_unclaimed(const gauss_jordan_schedule *self, const adaptive_server *server,
                           int column, choice *chosen, int32_t *worker)
{
    const column_progress *state = &((const progress *)self->store.progress)->columns[column];
    const int32_t *owners = &self->owners[gauss_jordan_tile(&self->store, 0, column)];
    for (int place = state->waiting_count - 1; place >= 0; place--) {
        int32_t owner = owners[state->waiting[place]];
        adaptive_presence presence = adaptive_presence_of(server, owner);
        if (presence != ADAPTIVE_BUSY) {
            *chosen = (choice){column, place};
            *worker = presence == ADAPTIVE_IDLE ? owner : *worker;
            return true;
        }
    }
    return false;
}

/* Takes over an update from a busy owner: the first of those that need the fewest blocks sent. */
static choice find_cheapest(const gauss_jordan_store *store, const adaptive_server *server,
                            const int *columns, int count, int32_t worker)
{
    choice best = {0};
    int most_held = -1;
    for (int i = 0; i < count; i++) {
        const column_progress *state = &((const progress *)store->progress)->columns[columns[i]];
        int has_rows = adaptive_holds(server, worker, gauss_jordan_pivot_rows(store, columns[i]));
        int32_t multipliers = gauss_jordan_multipliers(store, 0, state->stage);
        for (int place = 0; place < state->waiting_count && most_held <= has_rows; place++) {
            int held =
                has_rows + adaptive_holds(server, worker, multipliers + state->waiting[place]);
            if (held > most_held) {
                most_held = held;
                best = (choice){columns[i], place};
            }
        }
    }
    return best;
}

static void take_update(const gauss_jordan_store *store, choice chosen, adaptive_unit *unit)
{
    column_progress *state = &((progress *)store->progress)->columns[chosen.column];
    int row = state->waiting[chosen.place];
    state->waiting[chosen.place] = state->waiting[--state->waiting_count];
    describe(store, state->stage, row, chosen.column, unit);
    unit->blocks[GAUSS_JORDAN_TILE] = gauss_jordan_tile(store, row, chosen.column);
    unit->blocks[GAUSS_JORDAN_MULTIPLIERS] = gauss_jordan_multipliers(store, row, state->stage);
    unit->blocks[GAUSS_JORDAN_PIVOT_ROWS] = gauss_jordan_pivot_rows(store, chosen.column);
    unit->changed_count = 1;
    unit->block_count = GAUSS_JORDAN_UPDATE_BLOCKS;
}

static bool get(void *context, const adaptive_server *server, adaptive_unit *unit)
{
    const gauss_jordan_schedule *self = context;
    if (((const progress *)self->store.progress)->singular) {
        return false;
    }
    if (get_panel(&self->store, unit)) {
        return true;
    }
    int columns[MOST_COLUMNS_AHEAD];
    int count = list_urgent_columns(&self->store, columns);
    if (count == 0) {
        return false;
    }
    choice chosen;
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        found = find_unclaimed(self, server, columns[i], &chosen, &unit->worker);
    }
    if (!found) {
        chosen = find_cheapest(&self->store, server, columns, count, unit->worker);
    }
    take_update(&self->store, chosen, unit);
    return true;
}

/* Putting a unit away */

static void open_if_ready(gauss_jordan_store *store, adaptive_server *server, int column)
{
    progress *state = store->progress;
    column_progress *opened = &state->columns[column];
    if (opened->unfinished > 0 || opened->stage >= state->panels_done) {
        return;
    }
    gauss_jordan_gather_pivot_rows(store, server, opened->stage, column);
    opened->unfinished = opened->waiting_count = store->side;
    for (int row = 0; row < store->side; row++) {
        opened->waiting[row] = (uint8_t)row;
    }
}

static void advance(const gauss_jordan_store *store, int column)
{
    progress *state = store->progress;
    int oldest = ++state->columns[column].stage;
    for (int i = 0; i < store->side; i++) {
        oldest = state->columns[i].stage < oldest ? state->columns[i].stage : oldest;
    }
    state->oldest_stage = oldest;
}

static void put_panel(gauss_jordan_store *store, adaptive_server *server, int stage)
{
    progress *state = store->progress;
    if (!gauss_jordan_has_pivots(store, stage)) {
        state->singular = true;
        return;
    }
    gauss_jordan_keep_multipliers(store, server, stage);
    state->panels_done++;
    advance(store, stage);
    for (int column = 0; column < store->side; column++) {
        open_if_ready(store, server, column);
    }
}

static void put(void *context, adaptive_server *server, const adaptive_unit *unit)
{
    gauss_jordan_schedule *self = context;
    progress *state = self->store.progress;
    int column = unit->task[GAUSS_JORDAN_COLUMN];
    if (column == unit->task[GAUSS_JORDAN_STAGE]) {
        put_panel(&self->store, server, column);
        return;
    }
    if (--state->columns[column].unfinished == 0) {
        advance(&self->store, column);
        open_if_ready(&self->store, server, column);
    }
}

adaptive_application gauss_jordan_application(gauss_jordan_schedule *self)
{
    return (adaptive_application){.blocks = self->store.blocks,
                                  .block_count = self->store.block_count,
                                  .most_unit_blocks = self->store.side + GAUSS_JORDAN_UPDATE_BLOCKS,
                                  .get = get,
                                  .step = gauss_jordan_step,
                                  .put = put,
                                  .context = self};
}
