-- For a test that loops over `explicit`, from 0 to 1.
PROCEDURE advance(duration)
  IF explicit
    RUN (duration, METHOD = EXPLICIT)
  ELSE
    RUN (duration, METHOD = ADAPTIVE)
  END IF
END PROCEDURE
