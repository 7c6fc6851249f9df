C     As process.c, with a generator that has the name of one of gfortran's.
      PROGRAM PROCES
      CHARACTER*8 NAME
      ME = MYNODE()
      IF (IARGC() .GT. 0) THEN
         IF (ME .EQ. 1) PRINT '(A)', 'giving up'
         IF (ME .EQ. 1) CALL KILL(0, 9)
   10    GO TO 10
      END IF
      WRITE (NAME, '(A, I1)') 'room', ME
      CALL CHDIR(NAME)
      ISEED = 3
      X = RAN(ISEED)
      CALL GSYNC
      OPEN (1, FILE='note')
      READ (1, '(A)') NAME
      IF (ME .EQ. 1) PRINT '(A, I2, F4.1)', NAME, ISEED, X
      END

      FUNCTION RAN(ISEED)
      ISEED = ISEED + 1
      RAN = 0.5
      END
