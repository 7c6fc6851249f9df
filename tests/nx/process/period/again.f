C     Reads its input more than once.
      READ (5,*) I
      READ (5,*) J
      BACKSPACE 5
      READ (5,*) K
   10 READ (5,*,END=20) L
      GO TO 10
   20 REWIND 5
      READ (5,*) M
      OPEN (8,STATUS='SCRATCH')
      WRITE (8,*) M + 1
      REWIND 8
      READ (8,*) N
      PRINT '(6I2)', I, J, K, L, M, N
      END
