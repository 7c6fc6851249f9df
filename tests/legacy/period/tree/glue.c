report_(value, kind)
double *value;
int *kind;
{
    double work, reply[2];

    gdsum(value, 1, &work);
    reply[0] = *value;
    reply[1] = *kind;
    if (mynode() == 0)
        csend(1, reply, sizeof reply, myhost(), 0);
}
