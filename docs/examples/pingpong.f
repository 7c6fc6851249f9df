C     The time of one message from node 0 to the last node:
C     pingpong BYTES...
      INCLUDE 'fcube.h'
      CHARACTER BUFFER(100000), WORD*20
      DOUBLE PRECISION START
      INTEGER BYTES
      LAST = NUMNODES() - 1
      DO I = 1, IARGC()
         CALL GETARG(I, WORD)
         READ (WORD, *) BYTES
         IF (BYTES .LT. 0 .OR. BYTES .GT. 100000) STOP 2
         CALL GSYNC()
         IF (MYNODE() .EQ. 0) THEN
            START = DCLOCK()
            CALL CSEND(1, BUFFER, BYTES, LAST, 0)
            CALL CRECV(2, BUFFER, BYTES)
            MICROS = NINT((DCLOCK() - START) / 2 * 1D6)
            PRINT '(I0, A, I0, A)', BYTES, ' bytes: ', MICROS, ' us'
         ELSE IF (MYNODE() .EQ. LAST) THEN
            CALL CRECV(1, BUFFER, BYTES)
            CALL CSEND(2, BUFFER, BYTES, 0, 0)
         END IF
      END DO
      END
