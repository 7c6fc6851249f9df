#include <iostream.h>
#include <cube.h>

main()
{
    getcube("", "1", "", 0);
    setpid(0);
    load("./from_c", -1, 0);
    waitall(-1, -1);
    cout << "host " << myhost() << endl;
}
