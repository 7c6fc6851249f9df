C     Writes a log, and then waits for ever: on node 1, inside a statement on the same unit.
      CHARACTER*5 NAME
      WRITE (NAME,'(A,I1)') 'log.', MYNODE()
      OPEN (7,FILE=NAME)
      WRITE (7,'(A)') 'first'
      IF (MYNODE() .EQ. 1) WRITE (7,*) NEXT()
      K = NEXT()
      END
      FUNCTION NEXT()
      CALL CRECV(1,NEXT,4)
      END
