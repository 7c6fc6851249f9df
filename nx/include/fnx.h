! The iPSC/860's functions, and those of the Delta and the Paragon
! that iPSC code also uses.
      INCLUDE 'fcube.h'
      INTEGER IRECVX, IPROBEX, MYPTYPE, INFOPTYPE, GOPEN
