      LOGICAL F
      LOGICAL F
