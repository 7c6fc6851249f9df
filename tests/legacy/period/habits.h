/* Defined here, and so in every file that includes this. */
int shared;
double table[4];
