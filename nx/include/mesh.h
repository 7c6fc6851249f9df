/* The Delta's name for nx.h. */
#include <nx.h>
