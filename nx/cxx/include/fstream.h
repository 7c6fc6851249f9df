/* File streams: see iostream.h. */
#ifndef NX_FSTREAM_H
#define NX_FSTREAM_H

#include <fstream>
#include <iostream.h>

using std::filebuf;
using std::fstream;
using std::ifstream;
using std::ofstream;

#endif
