/* The iterator of libg++'s containers, which programs use for their own. */
typedef void *Pix;
