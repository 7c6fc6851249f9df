/* The stream buffers of libg++, with filebuf among them. */
#include <fstream.h>
