# Fails if one of OBJECTS has a weak or common symbol outside pawl::NAMESPACE. The linker keeps one copy of such a
# symbol, so other files could end up calling code in an instruction set that the processor lacks.
# Usage: cmake -DNM=nm -DNAMESPACE=avx2 -DOBJECTS=a.o -P private_symbols.cmake
execute_process(COMMAND ${NM} --defined-only ${OBJECTS} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
if(listing STREQUAL "")
  message(FATAL_ERROR "${OBJECTS} defines no symbols")
endif()

# Names stay mangled, since a template's readable name starts with its return type.
string(LENGTH ${NAMESPACE} length)
string(REGEX MATCHALL " [CVWu] [^\n]+" shared "${listing}")
list(FILTER shared EXCLUDE REGEX "^ . _Z(GV)?Z*N[KVRO]*4pawl${length}${NAMESPACE}")
list(FILTER shared EXCLUDE REGEX "^ . DW\\.ref\\.__gxx_personality_v0$")  # an address for unwinding, not code
if(shared)
  list(JOIN shared "\n" shared)
  message(FATAL_ERROR "Shared symbols outside pawl::${NAMESPACE} (c++filt spells them out):\n${shared}")
endif()
