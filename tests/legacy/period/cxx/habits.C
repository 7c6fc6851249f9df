// The C++ of cfront and GCC 2.
class ostream;
#include <stream.h>
#include <strstream.h>
#include <new.h>
#include <generic.h>
#include <osfcn.h>

extern "C" {
    int mynode();
    void gisum(int *, int, int *);
    char *getenv(char *);
}
#include <cube.h>
#include <stdlib.h>
extern "C" {
    int numnodes();
    void csend(int, char *, int, int, int);
    long gray(long);
    char *malloc(unsigned);
}
extern int errno;
extern long nodedim();
long ginv(long) { return 77; }
extern "C" long calls_ginv();

typedef int bool;

// The program's own, with names that the library has since taken.
class string {
    char *text;
public:
    string(char *from) { text = from; }
    friend class ostream;
    friend ostream &operator<<(ostream &to, string &self) { return to << self.text; }
    void main() { cout << "not the end\n"; }
};

#define vectordeclare(T) struct name2(vector, T) { T items[3]; }
declare(vector, int);

static calls;
const rounds = 2;
count() { calls++; }

int first_square_over(int limit) throw(int)
{
    for (register int i = 0, square = 0; square <= limit; square = i * i)
        if (i < 0) break; else i++;
    for (int j = 0; j < rounds; j++) count();
    for (j = 0; j < 3; j++) { count(); }
    for (int k = 0; k < 4; k++) count();
    int k = 0;
    return i + k;
}

void main()
{
    vectorint ints = {{1, 2, mynode()}}, work;
    long longs[2] = {-1, mynode()}, long_work[2];
    gisum(ints.items, 3, work.items);
    gisum(longs, 2, long_work);
    long type = 5;
    if (mynode() == 1) csend(type, "sent", sizeof "sent", 0, 0);
    if (mynode() != 0) return;

    char *got = malloc(8);
    crecv(type, got, 8);
    string *word = new (malloc(sizeof (string))) string(got);
    word->main();
    cout << *word << " on " << numnodes() << " " << nodedim() << " " << calls_ginv() << ": " << ints.items[0] << " " << ints.items[1] << " "
         << ints.items[2] << ", " << longs[0] << " " << longs[1] << endl;
    int root = first_square_over(50), or = 1;
    cout << root << " " << calls << form(" %03d", or) << hex(255, 3) << setw(4) << hex << 254 << endl;

    char room[16];
    ostrstream(room, sizeof room) << 12 << ends;
    int mode = ios::out;
    ofstream written("habit.txt", mode);
    written << room << endl;
    ifstream there("habit.txt", ios::in | ios::nocreate), absent("absent.txt");
    there >> root;
    cout << dec << root << " " << (absent == NULL) << " " << strerror(errno) << endl;
}
