      PROGRAM WORKER
      CALL CRECV(1, IFOREV, 4)
      IF (IFOREV .EQ. 0) THEN
         CALL SLEEP(1 + MYNODE())
         WRITE (*, '(A, I2)') 'outlived the host on', MYNODE()
         STOP
      END IF
      CALL CSEND(2, IFOREV, 4, MYHOST(), 100)
      IF (MYNODE() .EQ. 0) GO TO 30
   20 GO TO 20
   30 CALL CRECV(3, IFOREV, 4)
      END
