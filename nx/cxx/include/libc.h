/* The prototypes of the C library, as cfront gathered them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
