C     The same host as host.c.
      PROGRAM HOST
      CHARACTER*12 NAME
      NAME = 'worker'
      IFOREV = IARGC()
      CALL GETCUBE(' ', 'd1', ' ', 0)
      CALL ATTACHCUBE(' ')
      CALL SETPID(100)
      CALL LOAD(NAME, -1, 0)
      CALL CSEND(1, IFOREV, 4, -1, 0)
      IF (IFOREV .NE. 0) THEN
         CALL CRECV(2, IREPLY, 4)
         CALL CRECV(2, IREPLY, 4)
         CALL KILLPROC(1, 0)
         CALL CSEND(3, IFOREV, 4, 0, 0)
         CALL WAITONE(0, -1, NODE, IPID, ICODE)
         IF (NODE .NE. 0 .OR. ICODE .NE. 0) STOP 1
         CALL WAITALL(-1, -1)
         CALL KILLCUBE(-1, -1)
         CALL RELCUBE(' ')
      END IF
      WRITE (*, '(A)') 'host done'
      END
