/* A host's calls. Each case asserts for itself, and loads servant.c as `first` and `second`. */
#include <assert.h>
#include <errno.h>
#include <nx.h>

#include "tests/cases.h"
#include "tests/legacy/programs/servant.h"

static void order(long node, int type, int value)
{
    csend(type, &value, sizeof value, node, 0);
}

static servant_report ask(long node, int pid)
{
    servant_report report;
    order(node, SERVANT_REPORT, pid);
    crecv(SERVANT_REPORT, &report, sizeof report);
    assert(infonode() == node);
    return report;
}

static void cube_types(void)
{
    static const struct {
        const char *type;
        long nodes;
    } rows[] = {{NULL, 4}, {"", 4}, {"16m8", 16}, {"d3", 8}, {"32rx", 32}, {"2", 2}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        getcube("mine", rows[i].type, NULL, 0, 0);
        assert(numnodes() == rows[i].nodes && myhost() == numnodes() && mynode() == myhost());
        relcube("mine");
    }
    assert(_getcube(NULL, "many", NULL, 0) == -1 && errno == EINVAL);
    assert(_attachcube("mine") == 0);
    load("first", -1, 0);
    assert(ask(1, 0).nodes == 2);
    killcube(-1, -1);
}

static void different_programs(void)
{
    load("first", 0, 0);
    load("second", 3, 0);
    assert(ask(0, 0).initial == 'f' && ask(3, 0).initial == 's' && ask(3, 0).nodes == 4);
    killcube(-1, -1);
}

static void refusals(void)
{
    assert(_killcube(-1, -1) == 0 && _killproc(-1, -1) == 0 && _waitall(-1, -1) == 0);
    assert(_load("absent", -1, 0) == -1 && errno == ENOENT);
    assert(_load(NULL, -1, 0) == -1 && errno == EFAULT);
    assert(_load("sh", -1, 0) == -1 && errno == ENOENT);
    assert(_load("text", -1, 0) == -1 && errno == ENOEXEC);
    assert(_load("first", 4, 0) == -1 && errno == EINVAL);
}

static void pids(void)
{
    setpid(100);
    assert(mypid() == 100 && myptype() == 100);
    load("first", 0, 0);
    order(0, SERVANT_REPORT, 5);
    assert(ask(0, 100).asked_pid == 100 && !iprobe(-1));
    setptype(5);
    servant_report report;
    crecv(SERVANT_REPORT, &report, sizeof report);
    assert(report.asked_pid == 5 && infoptype() == 0);
    killcube(-1, -1);
}

static void waiting(void)
{
    long node = 0;
    long pid = 0;
    long status = 1;
    load("first", -1, 0);
    order(2, SERVANT_EXIT, 0);
    waitone(-1, -1, &node, &pid, &status);
    assert(node == 2 && pid == 0 && status == 0);
    killproc(1, 0);
    order(0, SERVANT_EXIT, 3);
    order(3, SERVANT_EXIT, 1);
    double start = dclock();
    waitall(3, 0);
    assert(dclock() - start > 1 && dclock() - start < 1.1);
    waitall(-1, -1);
    assert(dclock() - start > 3 && dclock() - start < 3.1);
}

/* A second load starts from the program's initial data. */
static void reloading(void)
{
    for (int round = 0; round < 2; round++) {
        load("first", -1, 0);
        assert(ask(1, 0).earlier_reports == 0);
        assert(ask(1, 0).earlier_reports == 1);
        order(1, SERVANT_SPIN, 0);
        order(1, SERVANT_REPORT, 0);
        killcube(-1, -1);
    }
}

static void a_node_aborts(void)
{
    load("first", -1, 0);
    order(0, SERVANT_SPIN, 0);
    order(2, SERVANT_ABORT, 0);
    waitall(-1, -1);
}

MAIN(CASE(cube_types), CASE(different_programs), CASE(refusals), CASE(pids), CASE(waiting),
     CASE(reloading), CASE(a_node_aborts))
