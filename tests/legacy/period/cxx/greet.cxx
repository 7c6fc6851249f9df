#include <iostream.h>
#include <nx.h>

static struct banner { ~banner() { cout << "done" << endl; } } at_end;

extern "C" void greet_()
{
    int nodes = 1, work;
    gisum(&nodes, 1, &work);
    try { throw nodes; } catch (int count) { cout << "greeted " << count << endl; }
}
