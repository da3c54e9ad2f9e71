// Compiled once for each instruction set, with PAWL_TARGET, PAWL_LANES and PAWL_TABLE defined by the build.

#include "physics/kernels/kernels.hpp"

#include "physics/kernels/attract.hpp"
#include "physics/kernels/motion.hpp"
#include "physics/kernels/patches.hpp"
#include "physics/kernels/press.hpp"
#include "physics/kernels/search.hpp"
#include "physics/kernels/stick.hpp"

#define PAWL_QUOTE(word) #word
#define PAWL_NAME(word) PAWL_QUOTE(word)

namespace pawl {

extern const Kernels PAWL_TABLE = {PAWL_NAME(PAWL_TARGET),   PAWL_TARGET::wake,        PAWL_TARGET::press,
                                   PAWL_TARGET::clear,       PAWL_TARGET::advance,     PAWL_TARGET::show,
                                   PAWL_TARGET::search,      PAWL_TARGET::attract,     PAWL_TARGET::stick,
                                   PAWL_TARGET::locateSpots, PAWL_TARGET::movePatches, PAWL_TARGET::pressPatches};

}  // namespace pawl
