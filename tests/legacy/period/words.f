C     Passes INTEGER to C that takes long, as TCGMSG's users do.
      PROGRAM WORDS
      INTEGER N(2)
      DATA N /-1, 7/
      CALL TOTAL(N)
      IF (MYNODE() .EQ. 0) PRINT '(2I4)', N
      END
