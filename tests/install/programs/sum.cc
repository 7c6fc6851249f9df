/* Adds up the nodes' numbers, and prints the sum through a period header. */
#include <cube.h>
#include <iostream.h>

int main()
{
    long sum = mynode();
    long work = 0;
    gisum(&sum, 1, &work);
    if (mynode() == 0) {
        cout << "sum " << sum << endl;
    }
}
