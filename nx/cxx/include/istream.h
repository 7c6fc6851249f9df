/* A part of <iostream.h> in libg++. */
#include <iostream.h>
