/* The Paragon's calls that any node can make, on 6 nodes. */
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <nx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/estat.h>
#include <unistd.h>

static void add_sender(long type, long count, long node, long ptype, long hparam)
{
    assert(type == 1 && count == 0 && ptype == 0);
    *(volatile long *)hparam += node + 10;
}

/* Node 0 hears only the sender that it selects, though another's message comes first. */
static void handlers(void)
{
    volatile long total = 0;
    if (mynode() == 0) {
        hrecvx(1, NULL, 0, 5, -1, add_sender, (long)&total);
        while (!total) {
        }
        crecv(1, NULL, 0);
        assert(total == 15 && infonode() == 2);
    } else if (mynode() == 2) {
        csend(1, NULL, 0, 0, 0);
    } else if (mynode() == 5) {
        sleep(1);
        hsendx(1, NULL, 0, 0, 0, add_sender, (long)&total);
        sleep(1);
        assert(total == 10);
    }
}

static void shape(void)
{
    long rows = 0;
    long columns = 0;
    int narrow[] = {-1, -1, -1};
    assert(nx_app_rect(&rows, &columns) == 0 && rows == 2 && columns == 3);
    assert(nx_app_rect(&narrow[1], &narrow[0]) == 0 && narrow[0] == 3 && narrow[1] == 2);
    nx_nodes_t list = NULL;
    assert(nx_app_nodes(0, &list, &narrow[1]) == 0 && narrow[1] == 6 && narrow[2] == -1);
    assert(list[0] == 0 && list[5] == 5);
    free(list);
    struct cubetable cube;
    assert(cubeinfo(&cube, 1, 0) == 1 && strcmp(cube.cubetype, "6") == 0);
}

static long long value_of(esize_t size)
{
    return size.shigh * 0x100000000LL + (unsigned)size.slow;
}

static void arithmetic(void)
{
    static const long long values[] = {0, 1, -1, 0xFFFFFFFFLL, 0x180000000LL, -5000000000LL};
    enum {
        COUNT = sizeof values / sizeof *values
    };
    for (int i = 0; i < COUNT * COUNT; i++) {
        long long a = values[i / COUNT];
        long long b = values[i % COUNT];
        char texts[3][24];
        sprintf(texts[0], "%lld", a);
        sprintf(texts[1], "%lld", b);
        esize_t e = stoe(texts[0]);
        esize_t f = stoe(texts[1]);
        etos(e, texts[2]);
        assert(value_of(e) == a && strcmp(texts[0], texts[2]) == 0);
        assert(value_of(eadd(e, f)) == a + b && value_of(esub(e, f)) == a - b);
        assert(value_of(emul(e, -7)) == a * -7 && ecmp(e, f) == (a > b) - (a < b));
        assert(ediv(e, 1000) == a / 1000 && emod(e, 1000) == a % 1000);
    }
    esize_t huge = stoe("9000000000000000000");
    assert(value_of(_eadd(huge, huge)) == -1 && errno == EOVERFLOW);
    assert(_ediv(huge, 0) == -1 && errno == EINVAL);
    assert(_ediv(huge, 2) == -1 && errno == EOVERFLOW);
    assert(value_of(_stoe("12 MB")) == -1 && errno == EINVAL);
}

/* The file is sparse, so its 5 GB take no room. */
static void large_file(void)
{
    int fd = (int)gopen("large", O_RDWR | O_CREAT | O_TRUNC, M_ASYNC, 0600);
    assert(iomode(fd) == M_ASYNC);
    esize_t place = eadd(stoe("5000000000"), (esize_t){(int)mynode(), 0});
    assert(value_of(eseek(fd, place, SEEK_SET)) == 5000000000LL + mynode());
    cwrite(fd, &"abcdef"[mynode()], 1);
    gsync();
    char text[7] = "";
    eseek(fd, stoe("-6"), SEEK_END);
    assert(cread(fd, text, 6) == 6 && strcmp(text, "abcdef") == 0);
    gsync();
    assert(value_of(esize(fd, stoe("4"), SEEK_CUR)) == 5000000010LL);
    struct estat status;
    assert(festat(fd, &status) == 0 && value_of(status.st_size) == 5000000010LL);
    assert(estat(".", &status) == 0 && S_ISDIR(status.st_mode) && status.st_mtime > 0);
    assert(estat("absent", &status) == -1 && errno == ENOENT);
    assert(value_of(_eseek(fd, stoe("-1"), SEEK_SET)) == -1 && errno == EINVAL);
}

int main(void)
{
    handlers();
    shape();
    arithmetic();
    large_file();
    if (mynode() == 0) {
        puts("right");
    }
    return 0;
}
