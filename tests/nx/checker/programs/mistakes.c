/* mistakes SCENE wrong|right: each classic mistake, and its correction. A comment marks each line
 * that a report should name. Nodes pair up. */
#include <nx.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 200
};

double ddot_(const int *n, const double *x, const int *dx, const double *y, const int *dy);
void dscal_(const int *n, const double *a, double *x, const int *dx);

static bool wrong;
static long me, other;
static double in[COUNT], out[COUNT], spare[COUNT], rows[40][COUNT];
static volatile double sink;

static void send_all(void)
{
    csend(1, out, sizeof out, other, 0);
}

/* Does `access` while a receive into `in` is posted, or after its wait. */
static void around_receive(void (*access)(void))
{
    long id = irecv(1, in, sizeof in); /* irecv */
    send_all();
    if (wrong) {
        access();
    }
    msgwait(id);
    access();
}

static void around_send(void (*access)(void))
{
    long receive = irecv(1, in, sizeof in);
    access();
    long id = isend(1, out, sizeof out, other, 0); /* isend */
    sink = out[3];
    if (wrong) {
        access();
    }
    msgwait(id); /* wait for isend */
    msgwait(receive);
    access();
}

static void read_element(void)
{
    sink = in[7]; /* read_element */
}

static void write_element(void)
{
    in[COUNT - 1] = 1; /* write_element */
}

/* The store to a volatile variable also tries the meter. */
static void read_in_loop(void)
{
    for (int i = COUNT - 1; i > 20; i -= 3) {
        spare[i] = out[i];

        sink = in[i]; /* read_in_loop */
    }
}

/* The buffer is the last of the rows. */
static void around_last_row(void (*access)(void))
{
    rows[39][3] = 1;
    long id = irecv(1, rows[39], sizeof *rows); /* irecv of row */
    csend(1, (double[]){0, 0, 0, 1}, 32, other, 0);
    if (wrong) {
        access();
    }
    msgwait(id);
    access();
}

static void read_in_nest(void)
{
    double sum = 0;
    for (int i = 0; i < 40; i++) {
        for (int j = 0; j < COUNT; j++) {
            sum += rows[i][j]; /* read_in_nest */
        }
    }
    sink = sum;
}

static void read_in_search(void)
{
    const double *next = (const double *)rows;
    while (*next == 0) { /* read_in_search */
        next++;
    }
    sink = *next;
}

static void read_by_library(void)
{
    memcpy(spare, in + 5, (size_t)numnodes()); /* read_by_library */
}

static void read_by_printf(void)
{
    printf("%d %.1f %lld %.0s\n", 1, 2.0, 3LL, (char *)in); /* read_by_printf */
}

static void read_by_blas(void)
{
    sink = ddot_(&(int){5}, out, &(int){1}, in + 2, &(int){1}); /* read_by_blas */
}

static void read_by_send(void)
{
    csend(2, in + 1, 8, other, 0); /* read_by_send */
    crecv(2, spare, 8);
}

static void write_by_receive(void)
{
    csend(2, out, 8, other, 0);
    crecv(2, in, 8); /* write_by_receive */
}

static void change_element(void)
{
    out[3] += 1; /* change_element */
}

static void change_in_loop(void)
{
    for (int i = 0; i < COUNT; i++) {
        double old = spare[i];
        out[i] += old + 1; /* change_in_loop */
    }
}

static void change_unseen(void)
{
    dscal_(&(int){COUNT}, &(double){2}, out, &(int){1});
}

static void read_scalar(void)
{
    double value = 0;
    long id = irecv(1, &value, sizeof value); /* irecv of scalar */
    csend(1, out, sizeof value, other, 0);
    if (!wrong) {
        msgwait(id);
    }
    sink = value; /* read_scalar */
    if (wrong) {
        msgwait(id);
    }
}

static void change_member(void)
{
    struct {
        int tag;
        int count;
    } note = {1, 2};
    long id = isend(1, &note, sizeof note, other, 0); /* isend of structure */
    if (!wrong) {
        msgwait(id);
    }
    note.count++; /* change_member */
    if (wrong) {
        msgwait(id);
    }
    crecv(1, in, sizeof in);
}

static void free_early(void)
{
    char *block = calloc(1, 1 << 24);
    long id = irecv(1, block, 1 << 24); /* irecv of block */
    if (!wrong) {
        msgcancel(id);
    }
    free(block); /* free_early */
    if (wrong) {
        msgcancel(id);
    }
}

/* The wrong one never ends. */
static void spin(void)
{
    static int flag;
    csend(1, &(int){1}, sizeof flag, other, 0);
    long id = irecv(1, &flag, sizeof flag); /* irecv of flag */
    if (!wrong) {
        msgwait(id);
    }
    while (!flag) { /* spin */
    }
}

static void forget_send(void)
{
    long id = isend(1, out, 8, other, 0); /* forget_send */
    crecv(1, in, 8);
    if (!wrong) {
        msgignore(id);
    }
}

static void forget_receive(void)
{
    long id = irecv(1, in, sizeof in); /* forget_receive */
    send_all();
    gsync();
    while (!wrong && !msgdone(id)) {
    }
}

/* Unchecked, the second id is the first again, and the wrong wait does the right one's work. */
static void wait_twice(void)
{
    long first = isend(1, out, 8, other, 0);
    msgwait(first); /* first wait */
    long second = irecv(1, in, 8);
    msgwait(wrong ? first : second); /* wait_twice */
}

static void unreceived(void)
{
    csend(5, out, 8, other, 0); /* unreceived */
    if (!wrong || me != 1) {
        crecv(5, in, 8);
    }
}

static void cut_short(void)
{
    csend(1, out, me == 0 ? 80 : 8, other, 0);
    crecv(1, in, wrong ? 40 : 80); /* cut_short */
}

static void lose_forced(void)
{
    long id = !wrong && me == 1 ? irecv(FORCE_TYPE, in, 8) : -1;
    gsync();
    if (me == 0) {
        csend(FORCE_TYPE, out, 8, 1, 0); /* lose_forced */
    }
    gsync();
    if (id >= 0) {
        msgwait(id);
    }
}

static void pass_on(const void *data, long bytes)
{
    csend(1, data, bytes, other, 0); /* pass_on */
    crecv(1, in, sizeof in);
}

static void beyond_static(void)
{
    pass_on(out + COUNT - 5, 40 + wrong);
}

static void beyond_block(void)
{
    char *block = calloc(1, 41);
    pass_on(block + 1, 40 + wrong);
    free(block);
}

static void beyond_local(void)
{
    int local[12];
    csend(1, out, 8, other, 0);
    crecv(1, local + numnodes() / 2, 40 + wrong); /* beyond_local */
}

static void beyond_reduction(void)
{
    double local[3] = {0};
    gdsum(local, numnodes() - 1, in);
    gdsum(spare + COUNT - 5, 5 + wrong, in); /* beyond_reduction */
}

/* Node 3 comes last to these. */
static bool is_odd_one(void)
{
    for (double start = dclock(); me == 3 && dclock() < start + 0.001;) {
    }
    return wrong && me == 3;
}

static void other_operation(void)
{
    if (is_odd_one()) {
        gdhigh(out, 2, in); /* other_operation */
    } else {
        gdsum(out, 2, in); /* usual operation */
    }
}

static void other_length(void)
{
    gdsum(out, 2 + is_odd_one(), in); /* other_length */
}

static long keep_first(void *x, void *work)
{
    (void)x, (void)work;
    return 0;
}

static long keep_second(void *x, void *work)
{
    memcpy(x, work, 8);
    return 0;
}

static void other_function(void)
{
    gopf(out, 8, in, is_odd_one() ? keep_second : keep_first); /* other_function */
}

/* Node 3 trades only the sum of the first two lengths, so unchecked it notices nothing. */
static void other_lengths(void)
{
    long first = is_odd_one() ? 16 : 8;
    gcolx(out, (long[]){first, 24 - first, 8, 8}, in); /* other_lengths */
}

static void skip_operation(void)
{
    if (!is_odd_one()) {
        gsync(); /* skip_operation */
    }
}

static void head_to_head(void)
{
    long id = wrong ? -1 : irecv(1, in, sizeof in);
    csend(1, out, sizeof out, other, 0); /* head_to_head */
    if (wrong) {
        crecv(1, in, sizeof in);
    } else {
        msgwait(id);
    }
}

/* Without buffers, node 1 polls for ever for a message that node 0 cannot get to. */
static void out_of_order(void)
{
    if (me == 0) {
        csend(1, out, sizeof out, 1, 0); /* out_of_order */
        csend(2, out, 8, 1, 0);
    } else if (me == 1) {
        while (!iprobe(wrong ? 2 : 1)) {
        }
        crecv(1, in, sizeof in);
        crecv(2, in, 8);
    }
}

static void on_message(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
}

/* What looks like a mistake, and is none. */
static void innocent(void)
{
    /* Beside a buffer, between its strides, and beyond the message. */
    long id = irecv(1, in + 9, 16);
    in[8] = in[11];
    for (int i = 0; i < COUNT; i += 4) {
        in[i] = i;
    }
    long roomy = irecv(2, spare, sizeof spare);
    int last = COUNT - 1;
    for (in[11] = -1; in[last] != -1; last--) {
    }
    spare[1] = spare[50];
    csend(1, out, 16, other, 0);
    csend(2, out, 8, other, 0);
    msgwait(msgmerge(id, roomy));

    /* Two empty messages for one place; a send's buffer that gets the value it had. */
    id = irecv(3, in, 8);
    roomy = irecv(4, in, 8);
    csend(3, NULL, 0, other, 0);
    csend(4, NULL, 0, other, 0);
    msgwait(id);
    msgwait(roomy);
    id = isend(5, out, 16, other, 0);
    *(volatile double *)out = out[0];
    hrecv(5, in, 16, on_message);
    in[0] = 0;
    msgwait(id);
    gsync();

    /* Requests that hold the room for their replies. */
    if (me % 2) {
        for (int i = 0; i < 2; i++) {
            crecv(7, in, 16);
            csend(8, out + i + 9, 8, other, 0);
        }
    } else {
        id = irecv(8, in + 1, 8);
        csend(7, in, 16, other, 0);
        msgwait(id);
        id = isendrecv(7, in, 16, other, 0, 8, in, 8);
        while (!msgdone(id)) {
        }
    }

    /* A server's last receive, for which nothing comes. */
    id = irecv(6, spare, 8);
    csend(6, out, 8, other, 0);
    msgwait(id);
    irecv(6, spare, 8);
}

/* clang-format off */
#define ALONE(name) {#name, name, NULL}
#define RECEIVING(name) {#name, name, around_receive}
#define LAST_ROW(name) {#name, name, around_last_row}
#define SENDING(name) {#name, name, around_send}
static const struct {
    const char *name;
    void (*play)(void);
    void (*around)(void (*)(void));
} SCENES[] = {
    RECEIVING(read_element), RECEIVING(write_element), RECEIVING(read_in_loop),
    RECEIVING(read_by_library), RECEIVING(read_by_printf), RECEIVING(read_by_blas),
    RECEIVING(read_by_send), RECEIVING(write_by_receive),
    LAST_ROW(read_in_nest), LAST_ROW(read_in_search),
    SENDING(change_element), SENDING(change_in_loop), SENDING(change_unseen),
    ALONE(read_scalar), ALONE(change_member), ALONE(free_early), ALONE(spin),
    ALONE(forget_send), ALONE(forget_receive), ALONE(wait_twice),
    ALONE(unreceived), ALONE(cut_short), ALONE(lose_forced),
    ALONE(beyond_static), ALONE(beyond_block), ALONE(beyond_local), ALONE(beyond_reduction),
    ALONE(other_operation), ALONE(other_length), ALONE(other_function), ALONE(other_lengths),
    ALONE(skip_operation), ALONE(head_to_head), ALONE(out_of_order), ALONE(innocent)};
/* clang-format on */

int main(int argc, char **argv)
{
    me = mynode();
    other = me ^ 1;
    wrong = argc > 2 && strcmp(argv[2], "wrong") == 0;
    for (int i = 0; i < COUNT; i++) {
        out[i] = i + 1;
    }
    for (size_t i = 0; i < sizeof SCENES / sizeof *SCENES; i++) {
        if (strcmp(argv[1], SCENES[i].name) != 0) {
            continue;
        }
        if (SCENES[i].around) {
            SCENES[i].around(SCENES[i].play);
        } else {
            SCENES[i].play();
        }
        printf("%.12f\n", dclock());
        return 0;
    }
    return 2;
}
