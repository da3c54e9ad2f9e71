# Fails unless the file REFERENCE holds what `PAWL help --markdown` writes.
execute_process(COMMAND ${PAWL} help --markdown OUTPUT_VARIABLE expected COMMAND_ERROR_IS_FATAL ANY)
if(EXISTS ${REFERENCE})
  file(READ ${REFERENCE} found)
endif()
if(NOT "${found}" STREQUAL "${expected}")
  message(FATAL_ERROR "The reference is out of date. Run: ${PAWL} help --markdown > ${REFERENCE}")
endif()
